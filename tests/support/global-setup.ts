import { findPostgresql, startPostgresql } from '@/scripts/services';

/** One PostgreSQL for the run, in which each test makes its own database. Tests that stop a server start their own. */
export default async function setup({ provide }) {
  if (!findPostgresql() || process.env.TEST_DATABASE === 'sqlite') return;
  const server = await startPostgresql(['-F']);
  provide('postgresqlUrl', server.url);
  return () => server.dispose();
}
