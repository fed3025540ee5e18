import type { NextConfig } from 'next';
import { SECURITY_HEADERS } from './lib/http/security-headers';

const config: NextConfig = {
  poweredByHeader: false,
  serverExternalPackages: ['better-sqlite3', 'pg', 'ioredis', 'pino', 'prom-client'],
  turbopack: { root: import.meta.dirname },
  headers: async () => [
    { source: '/((?!s/).*)', headers: Object.entries(SECURITY_HEADERS).map(([key, value]) => ({ key, value })) },
  ],
  experimental: { preloadEntriesOnStart: false },
};

export default config;
