import { spawnSync } from 'node:child_process';
import {
  findChromium,
  findFirefox,
  findNginx,
  findPgBouncer,
  findPostgresql,
  findProgram,
  findRedis,
  findWebKitDriver,
  findXvfb,
  isLeftOut,
} from './services';
import { findPythonTools, installPythonTools } from './test-python';

interface Program {
  name: string;
  find(): string | undefined;
  /** Absent where Debian does not have it. */
  debian?: string;
  /** Absent where Homebrew does not have it. */
  homebrew?: string;
  /** The suites that cannot run without it. */
  suites: string;
}

const PROGRAMS: Program[] = [
  {
    name: 'Chromium',
    find: findChromium,
    debian: 'chromium',
    homebrew: 'google-chrome',
    suites: 'all Playwright tests',
  },
  { name: 'Firefox', find: findFirefox, debian: 'firefox-esr', homebrew: 'firefox', suites: 'the tracker in Firefox' },
  {
    name: 'WebKit',
    find: () => findXvfb() && findWebKitDriver(),
    debian: 'webkit2gtk-driver xvfb',
    suites: 'the tracker in WebKit',
  },
  { name: 'Redis', find: findRedis, debian: 'redis-server', homebrew: 'redis', suites: 'the Redis and Cluster suites' },
  {
    name: 'PostgreSQL',
    find: findPostgresql,
    debian: 'postgresql',
    homebrew: 'postgresql',
    suites: 'the PostgreSQL suites',
  },
  { name: 'PgBouncer', find: findPgBouncer, debian: 'pgbouncer', homebrew: 'pgbouncer', suites: 'the pooler suite' },
  {
    name: 'Docker Compose',
    find: () => findProgram(['docker-compose']),
    debian: 'docker-compose',
    homebrew: 'docker-compose',
    suites: 'the Compose example',
  },
  { name: 'nginx', find: findNginx, debian: 'nginx-light', homebrew: 'nginx', suites: 'the nginx recipes' },
  {
    name: 'Python',
    find: () => findProgram(['python3']),
    debian: 'python3',
    homebrew: 'python',
    suites: 'the tests of footfall.py',
  },
  {
    name: 'micromamba',
    find: findPythonTools,
    homebrew: 'micromamba',
    suites: 'ruff, mypy and the tests with python-telegram-bot, all of which it installs from conda-forge',
  },
  { name: 'curl', find: () => findProgram(['curl']), debian: 'curl', homebrew: 'curl', suites: 'the curl recipe' },
  {
    name: 'OpenSSL',
    find: () => findProgram(['openssl']),
    debian: 'openssl',
    homebrew: 'openssl',
    suites: 'the HTTPS and TLS suites',
  },
];

/** With those that TEST_WITHOUT leaves out. */
export function missingPrograms(): Program[] {
  return PROGRAMS.filter((program) => !program.find());
}

/** Installs what is missing, where this is root on Debian. */
function installDebianPackages(): void {
  const programs = missingPrograms().filter(({ name, debian }) => debian && !isLeftOut(name));
  if (!programs.length || process.getuid?.() !== 0 || !findProgram(['apt-get'])) return;
  console.log(`Installing ${programs.map(({ name }) => name).join(', ')}…`);
  const options = { stdio: 'inherit', env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } } as const;
  spawnSync('apt-get', ['update', '-qq'], options);
  const packages = programs.flatMap(({ debian }) => debian?.split(' ') ?? []);
  spawnSync('apt-get', ['install', '-y', '-qq', '--no-install-recommends', ...packages], options);
}

export function installTestPrograms(): void {
  installDebianPackages();
  installPythonTools();
}

/** Lines about what could not run, and how to get it. */
export function adviceOn(missing: Program[]): string[] {
  const skipped = missing.map(
    ({ name, suites }) => `${name} was ${isLeftOut(name) ? 'left out' : 'not found'}. Skipped: ${suites}.`,
  );
  const isMac = process.platform === 'darwin';
  const wanted = missing.filter(({ name, debian, homebrew }) => !isLeftOut(name) && (isMac ? homebrew : debian));
  if (!wanted.length) return skipped;
  const install = isMac
    ? `brew install ${wanted.map(({ homebrew }) => homebrew).join(' ')}`
    : `sudo apt-get install ${wanted.map(({ debian }) => debian).join(' ')}`;
  return [...skipped, `To run them: ${install}`];
}
