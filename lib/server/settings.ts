import { resolve } from 'node:path';
import { unescape } from 'node:querystring';
import ipaddr from 'ipaddr.js';
import { z } from 'zod';
import type { RedisTarget } from '@/lib/bots/store/redis/connection';
import { OperatorError } from '@/lib/common/errors';
import type { TlsParameters } from '@/lib/db/postgresql-tls';
import { basePathOf } from '@/lib/paths';

export type Environment = Record<string, string | undefined>;

export interface Settings {
  port: number;
  host: string;
  dataDir: string;
  databaseUrl: string | undefined;
  /** What libpq takes from the environment where the URL does not say. */
  databaseTlsDefaults: TlsParameters;
  redis: RedisTarget | undefined;
  hllSecret: string | undefined;
  /** The operator accepts that HLL_SECRET differs from the one the stored sketches were made with. */
  confirmNewSecret: boolean;
  adminToken: string | undefined;
  metricsToken: string | undefined;
  /** Without a final slash. */
  publicUrl: string | undefined;
  /** CIDR ranges. */
  trustedProxies: string[];
  rateLimit: number;
  newPagesPerDay: number;
  allowPrivateFetch: boolean;
  /** The Ed25519 public keys, in hex, that may sign a Mini App's launch. */
  telegramKeys: string[];
  logLevel: string;
}

const NAMED_RANGES: Record<string, string[]> = {
  loopback: ['127.0.0.0/8', '::1/128'],
  private: ['10.0.0.0/8', '172.16.0.0/12', '192.168.0.0/16', 'fc00::/7'],
};

/** As Telegram publishes them, under "Validating data for Third-Party Use". */
const TELEGRAM_KEYS = new Map([
  ['production', 'e7bf03a2fa4602af4580703d88dda5bb59f32ed8b02a56c187fe7d34caed242d'],
  ['test', '40055058a4ee38156a06562e52eece92a771bcd8346a8c4615cb7376eddf72ec'],
]);

function wholeNumber(min: number, max: number): z.ZodType<number, string> {
  return z
    .string()
    .refine(
      (text) => /^\d+$/.test(text) && +text >= min && +text <= max,
      `must be a whole number from ${min} to ${max}`,
    )
    .transform(Number);
}

function address(protocols: RegExp, example: string): z.ZodString {
  return z.string().refine((text) => URL.canParse(text) && protocols.test(text), `must look like ${example}`);
}

function isDecodable(text: string): boolean {
  try {
    decodeURIComponent(text);
    return true;
  } catch {
    return false;
  }
}

function hasDatabaseNumber(redisUrl: string): boolean {
  if (!URL.canParse(redisUrl)) return false;
  const { pathname, searchParams } = new URL(redisUrl);
  return /^(\/\d*\/?)?$/.test(pathname) && /^\d*$/.test(searchParams.get('db') ?? '');
}

/** Footfall also answers without its path, for health checks, so the path must not begin as its own routes do. */
const publicUrl = address(
  /^https?:\/\/[^/?#@\\]+(\/[\w.~-]+)*\/?$/,
  'https://stats.example.com or https://example.com/stats',
)
  .max(200, 'must have at most 200 characters')
  .transform((text) => new URL(text).href.replace(/\/$/, ''))
  .refine(
    (url) => !/^\/(api|s)\/|\/_next\//.test(`${basePathOf(url)}/`),
    'must not have a path that begins with /api or /s, or holds /_next',
  );

const list = z.string().transform((text) => text.split(',').map((item) => item.trim()));
const token = z.string().regex(/^[!-~]+$/, 'must be ASCII without spaces');
const flag = z.stringbool({ error: 'must be true or false' }).default(false);

const CLUSTER_NODE = /^(?:(rediss?):\/\/(?:([^:@]*):([^@]+)@)?)?([\w.:[\]-]+):(\d{1,5})$/;

const clusterNode = z
  .string()
  .regex(CLUSTER_NODE, 'must look like host:port,host:port or rediss://user:password@host:port,host:port')
  .transform((node) => {
    const [, scheme, username, password, host = '', port] = CLUSTER_NODE.exec(node) ?? [];
    const access = {
      tls: scheme === 'rediss',
      username: username && unescape(username),
      password: password && unescape(password),
    };
    return { host: host.replace(/[[\]]/g, ''), port: Number(port), access: scheme ? access : undefined };
  });

/** The nodes of a cluster name each other, so all are reached in the same way. */
const cluster = list.pipe(z.array(clusterNode)).transform((nodes) => ({
  clusterNodes: nodes.map(({ host, port }) => ({ host, port })),
  ...nodes.find(({ access }) => access)?.access,
}));

const proxyRanges = z
  .string()
  .refine(
    (text) =>
      Object.hasOwn(NAMED_RANGES, text) || ipaddr.isValidCIDR(text) || (/[.:]/.test(text) && ipaddr.isValid(text)),
    'must list addresses, CIDR ranges, "loopback" or "private"',
  )
  .transform((text) => NAMED_RANGES[text] ?? [text.includes('/') ? text : `${text}/${text.includes(':') ? 128 : 32}`]);

const telegramKey = z
  .string()
  .transform((text) => TELEGRAM_KEYS.get(text) ?? text)
  .refine((hex) => /^[\da-f]{64}$/i.test(hex), 'must list "production", "test" or public keys of 64 hex digits');

const variables = z.object({
  PORT: wholeNumber(0, 65_535).default(3000),
  HOST: z.string().default('127.0.0.1'),
  FOOTFALL_DATA_DIR: z.string().default('./data'),
  DATABASE_URL: address(
    /^postgres(ql)?:\/\//,
    'postgresql://user:password@host/name, or be unset for SQLite',
  ).optional(),
  PGSSLMODE: z.string().optional(),
  PGSSLROOTCERT: z.string().optional(),
  PGSSLCERT: z.string().optional(),
  PGSSLKEY: z.string().optional(),
  REDIS_URL: address(/^rediss?:\/\//, 'redis://host:6379')
    .refine(isDecodable, 'must have % written as %25')
    .refine(hasDatabaseNumber, 'must end in the number of a database, such as /0, or in none')
    .optional(),
  REDIS_CLUSTER_NODES: cluster.optional(),
  HLL_SECRET: z.string().optional(),
  FOOTFALL_CONFIRM_NEW_SECRET: flag,
  FOOTFALL_ADMIN_TOKEN: token.optional(),
  FOOTFALL_METRICS_TOKEN: token.optional(),
  FOOTFALL_URL: publicUrl.optional(),
  FOOTFALL_TRUST_PROXY: list.pipe(z.array(proxyRanges)).optional(),
  FOOTFALL_RATE_LIMIT: wholeNumber(0, 1_000_000_000).default(600),
  FOOTFALL_NEW_PAGES_PER_DAY: wholeNumber(1, 10_000_000).default(20_000),
  FOOTFALL_ALLOW_PRIVATE_FETCH: flag,
  FOOTFALL_TELEGRAM_KEYS: list.pipe(z.array(telegramKey)).prefault('production'),
  FOOTFALL_LOG_LEVEL: z
    .enum(['silent', 'error', 'warn', 'info'], { error: 'must be silent, error, warn or info' })
    .default('info'),
});

export const VARIABLE_NAMES = Object.keys(variables.shape);

/** An empty variable counts as unset. Errors never repeat a value, which may hold a password. */
export function readSettings(environment: Environment = process.env): Settings {
  const parsed = variables.safeParse(
    Object.fromEntries(VARIABLE_NAMES.map((name) => [name, environment[name] || undefined])),
  );
  if (!parsed.success) {
    const [issue] = parsed.error.issues;
    throw new OperatorError(`${String(issue?.path[0])} ${issue?.message}.`);
  }
  const env = parsed.data;
  if (env.REDIS_URL && env.REDIS_CLUSTER_NODES)
    throw new OperatorError('Set REDIS_URL or REDIS_CLUSTER_NODES, not both.');
  return {
    port: env.PORT,
    host: env.HOST,
    dataDir: resolve(env.FOOTFALL_DATA_DIR),
    databaseUrl: env.DATABASE_URL,
    databaseTlsDefaults: {
      sslmode: env.PGSSLMODE,
      sslrootcert: env.PGSSLROOTCERT,
      sslcert: env.PGSSLCERT,
      sslkey: env.PGSSLKEY,
    },
    redis: env.REDIS_URL ? { url: env.REDIS_URL } : env.REDIS_CLUSTER_NODES,
    hllSecret: env.HLL_SECRET,
    confirmNewSecret: env.FOOTFALL_CONFIRM_NEW_SECRET,
    adminToken: env.FOOTFALL_ADMIN_TOKEN,
    metricsToken: env.FOOTFALL_METRICS_TOKEN,
    publicUrl: env.FOOTFALL_URL,
    trustedProxies: env.FOOTFALL_TRUST_PROXY?.flat() ?? [],
    rateLimit: env.FOOTFALL_RATE_LIMIT,
    newPagesPerDay: env.FOOTFALL_NEW_PAGES_PER_DAY,
    allowPrivateFetch: env.FOOTFALL_ALLOW_PRIVATE_FETCH,
    telegramKeys: env.FOOTFALL_TELEGRAM_KEYS,
    logLevel: env.FOOTFALL_LOG_LEVEL,
  };
}
