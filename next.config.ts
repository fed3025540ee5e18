import type { NextConfig } from 'next';

const config: NextConfig = {
  poweredByHeader: false,
  serverExternalPackages: ['better-sqlite3', 'pg', 'ioredis', 'pino', 'prom-client'],
  turbopack: { root: import.meta.dirname },
  experimental: { preloadEntriesOnStart: false },
};

export default config;
