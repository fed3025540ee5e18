/**
 * Finds files, exports and dependencies that nothing uses. Knip knows the entries of Next, Vitest, Playwright and
 * package.json's scripts. Listed here is what is reached by a path in a string, and not by an import.
 * @type {import('knip').KnipConfig}
 */
export default {
  entry: [
    'bench/{run.ts,dashboard-reader.ts,bare-server.mjs}',
    'lib/server/cli/main.ts',
    'lib/server/entry/dashboard-worker.ts',
    'lib/tracker/{main,mini-app/main}.ts',
    'lib/tracker/{reading/reading,vitals/vitals,vitals/main,top-pages/top-pages}.ts',
    'lib/tracker/labels/{arrivals,goals,referrer,campaign,country,event,outbound,download,not-found}.ts',
    'scripts/{test,finish-build}.ts',
    'sdk/src/{index,react,vue,telegram}.ts',
    'tests/support/*.cjs',
  ],
  ignore: ['prisma/schema/**'],
  // Their files are read as data, or bundled into a page under test.
  ignoreDependencies: ['@hotwired/turbo', 'axe-core', 'vue-router', 'world-atlas'],
  ignoreBinaries: ['apt-get', 'docker-compose', 'openssl', 'prlimit'],
};
