import type { NextConfig } from 'next';
import { SECURITY_HEADERS } from './lib/http/security-headers';

const config: NextConfig = {
  poweredByHeader: false,
  // No page uses the image optimiser, which would otherwise answer anyone.
  images: { unoptimized: true },
  serverExternalPackages: ['better-sqlite3', 'pg', 'ioredis', 'pino', 'prom-client'],
  headers: async () => [
    { source: '/((?!s/).*)', headers: Object.entries(SECURITY_HEADERS).map(([key, value]) => ({ key, value })) },
  ],
  turbopack: {
    root: import.meta.dirname,
    // All that next-intl's plugin would do for us, without loading its native dependencies when the server starts.
    resolveAlias: { 'next-intl/config': './lib/server/request-locale.ts' },
  },
  // With these on, `next dev` writes an AGENTS.md into the project.
  agentRules: false,
  experimental: { agentUpgrade: false, preloadEntriesOnStart: false },
};

export default config;
