/** Finds out, on a first connection, how the server of a DATABASE_URL is to be used. */
import pg from 'pg';
import { OperatorError, reasonOf } from '@/lib/common/errors';
import { chooseSchema, type OwnDataCheck, type Schema } from './postgresql-schema';
import { TLS_PARAMETERS, tlsChoices, type TlsParameters } from './postgresql-tls';

export const CONNECT_TIMEOUT_MS = 2_000;
const QUERY_TIMEOUT_MS = 10_000;
/** PostgreSQL would cut a longer name short, and Prisma does not escape quotes in it. */
const SCHEMA_NAME = /^[\w$-]{1,63}$/;

export interface PostgresqlServer {
  connection: pg.ClientConfig;
  schema: Schema;
  /** A pooler such as PgBouncer may give each transaction another session, so nothing can be kept in one. */
  isPooled: boolean;
}

/** By text, as writing the URL anew would change how the driver reads its other parts. */
function withoutTlsParameters(url: string): string {
  return url.replace(new RegExp(`(?<=[?&])(ssl|${TLS_PARAMETERS.join('|')})=[^&]*&?`, 'g'), '');
}

function connectionChoices(url: string, defaults: TlsParameters): pg.ClientConfig[] {
  const { searchParams } = new URL(url);
  const hasOnlyDriversParameter = searchParams.has('ssl') && !TLS_PARAMETERS.some((name) => searchParams.has(name));
  if (hasOnlyDriversParameter) return [{ connectionString: url }];
  const parameters = Object.fromEntries(TLS_PARAMETERS.map((name) => [name, searchParams.get(name) || defaults[name]]));
  const connectionString = withoutTlsParameters(url);
  const { host } = new pg.Client({ connectionString });
  return tlsChoices(parameters, host).map((ssl) => ({ connectionString, ssl }));
}

async function connectByFirstThatWorks(choices: pg.ClientConfig[]): Promise<[pg.Client, pg.ClientConfig]> {
  const reasons = new Set<string>();
  for (const connection of choices) {
    const limits = { connectionTimeoutMillis: CONNECT_TIMEOUT_MS, query_timeout: QUERY_TIMEOUT_MS };
    const client = new pg.Client({ ...connection, ...limits }).on('error', () => {});
    try {
      await client.connect();
      return [client, connection];
    } catch (error) {
      void client.end().catch(() => {});
      const isUnknownAuthority = /SELF_SIGNED|UNABLE_TO_/.test((error as NodeJS.ErrnoException).code ?? '');
      reasons.add(reasonOf(error) + (isUnknownAuthority ? ' (name its authority with sslrootcert)' : ''));
    }
  }
  // That is no cause where going without TLS was tried too.
  if (reasons.size > 1) reasons.delete('The server does not support SSL connections');
  throw new Error([...reasons].join('; '));
}

/** A pooler greets the client itself, with a process id of its own making. */
async function isBehindPooler(client: pg.Client): Promise<boolean> {
  const { rows } = await client.query<{ id: number }>('SELECT pg_backend_pid() AS id');
  return rows[0]?.id !== (client as pg.Client & { processID: number }).processID;
}

/** `tlsDefaults` are those of the environment, such as PGSSLMODE. */
export async function inspectServer(
  url: string,
  tlsDefaults: TlsParameters,
  isOwn?: OwnDataCheck,
): Promise<PostgresqlServer> {
  const { searchParams } = new URL(url);
  const wantedSchema = searchParams.get('schema') || undefined;
  if (wantedSchema && !SCHEMA_NAME.test(wantedSchema)) {
    throw new OperatorError('DATABASE_URL: schema must be at most 63 letters, digits, "_", "$" or "-".');
  }
  const [client, connection] = await connectByFirstThatWorks(connectionChoices(url, tlsDefaults));
  try {
    const isPooled = searchParams.get('pgbouncer') === 'true' || (await isBehindPooler(client));
    return { connection, isPooled, schema: await chooseSchema(client, wantedSchema, isOwn) };
  } finally {
    await client.end();
  }
}
