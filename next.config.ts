import type { NextConfig } from 'next';
import { SECURITY_HEADERS } from './lib/http/security-headers';

/** The command in dist/ loads these as well. Bundling them again would cost memory, to build and to run. */
const SERVER_PACKAGES = [
  ...['better-sqlite3', 'pg', 'ioredis', '@prisma/adapter-better-sqlite3', '@prisma/adapter-pg', 'better-auth'],
  ...['pino', 'prom-client', 'zod', 'lru-cache', 'ipaddr.js', 'isbot', 'nodemailer', 'badge-maker'],
  ...['countries-and-timezones', 'csv-parse', 'csv-stringify', 'fast-xml-parser', 'fflate', 'yauzl'],
  ...['jschardet', 'iconv-lite', 'negotiator', 'proxy-addr', 'htmlparser2', 'encoding-sniffer'],
];

const config: NextConfig = {
  poweredByHeader: false,
  // No page uses the image optimiser, which would otherwise answer anyone.
  images: { unoptimized: true },
  serverExternalPackages: SERVER_PACKAGES,
  // `npm test` checks the types. That takes more memory than a small server has.
  typescript: { ignoreBuildErrors: true },
  // Links would lose the slash of `/stats/`, and a proxy passes on only what has it.
  skipTrailingSlashRedirect: true,
  headers: async () => [
    { source: '/((?!s/).*)', headers: Object.entries(SECURITY_HEADERS).map(([key, value]) => ({ key, value })) },
    // proxy.ts decides this for a share link.
    { source: '/((?!s/|share/).*)', headers: [{ key: 'x-frame-options', value: 'DENY' }] },
  ],
  turbopack: {
    root: import.meta.dirname,
    // All that next-intl's plugin would do for us, without loading its native dependencies when the server starts.
    resolveAlias: { 'next-intl/config': './lib/server/request-locale.ts' },
  },
  // With these on, `next dev` writes an AGENTS.md into the project.
  agentRules: false,
  experimental: {
    agentUpgrade: false,
    preloadEntriesOnStart: false,
    // These keep the build under 1 GB.
    cpus: 1,
    turbopackFileSystemCacheForBuild: false,
    ...(process.env.NODE_ENV === 'production' && { turbopackSourceMaps: false, turbopackInputSourceMaps: false }),
  },
};

export default config;
