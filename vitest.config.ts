import { defineConfig } from 'vitest/config';

const withPostgresql = { globalSetup: 'tests/support/global-setup.ts' };

export default defineConfig({
  resolve: { alias: { '@': import.meta.dirname } },
  test: {
    setupFiles: 'tests/support/seeded.ts',
    // Generous, as no test measures speed and CI machines are small.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    projects: [
      { extends: true, test: { name: 'unit', include: ['tests/unit/**/*.test.{ts,tsx}'] } },
      { extends: true, test: { name: 'integration', include: ['tests/integration/**/*.test.ts'], ...withPostgresql } },
      { extends: true, test: { name: 'system', include: ['tests/system/**/*.test.ts'], ...withPostgresql } },
    ],
  },
});
