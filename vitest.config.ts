import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

const withPostgresql = { globalSetup: 'tests/support/global-setup.ts' };

/** These expect every request of a load to meet the server's real deadlines, so nothing runs beside them. */
const UNDER_LOAD = ['tests/system/{faults,instances,limits}.test.ts'];

export default defineConfig({
  resolve: { alias: { '@': import.meta.dirname } },
  test: {
    setupFiles: 'tests/support/seeded.ts',
    // Generous, as no test measures speed and CI machines are small.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    slowTestThreshold: 5_000,
    // Vitest would leave one core idle. More than four workers could use up PostgreSQL's connections.
    maxWorkers: Math.min(availableParallelism(), 4),
    // A worker imports the server once, not once a file. So a test must put back what it changes in the process.
    isolate: false,
    projects: [
      { extends: true, test: { name: 'unit', include: ['tests/unit/**/*.test.{ts,tsx}'] } },
      { extends: true, test: { name: 'integration', include: ['tests/integration/**/*.test.ts'], ...withPostgresql } },
      {
        extends: true,
        test: { name: 'system', include: ['tests/system/**/*.test.ts'], exclude: UNDER_LOAD, ...withPostgresql },
      },
      {
        extends: true,
        test: { name: 'load', include: UNDER_LOAD, maxWorkers: 1, sequence: { groupOrder: 1 }, ...withPostgresql },
      },
    ],
  },
});
