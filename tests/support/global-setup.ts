import type { TestProject } from 'vitest/node';
import { findPostgresql, findRedis, startPostgresql } from '@/scripts/services';

/**
 * Skips each test whose title, or whose suite's, has the word `postgresql` or `redis` where that server is missing.
 * `describe.each` cannot skip one of its rows, and a row taken out of its table would not be counted as skipped.
 */
function skipMissingStores({ vitest }: TestProject) {
  const missing = [!findPostgresql() && 'postgresql', !findRedis() && 'redis'].filter(Boolean);
  if (!missing.length) return;
  const asked = vitest.getGlobalTestNamePattern()?.source ?? '';
  vitest.setGlobalTestNamePattern(new RegExp(`^(?![^]*\\b(?:${missing.join('|')})\\b)[^]*?(?:${asked})`));
}

/** One PostgreSQL for the run, in which each test makes its own database. Tests that stop a server start their own. */
export default async function setup(project: TestProject) {
  skipMissingStores(project);
  if (!findPostgresql()) return;
  const server = await startPostgresql(['-F']);
  project.provide('postgresqlUrl', server.url);
  return () => server.dispose();
}
