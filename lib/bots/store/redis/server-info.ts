import type { Redis } from 'ioredis';
import type { StoreHealth, StoreWarning } from '@/lib/bots/model/shapes';

const NEARLY_FULL = 0.9;

type Info = Record<string, string | undefined>;

function parseInfo(text: string): Info {
  return Object.fromEntries([...text.matchAll(/^(\w+):(.*?)\r?$/gm)].map(([, name, value]) => [name, value]));
}

function warningsOf(info: Info): StoreWarning[] {
  const maxBytes = Number(info.maxmemory);
  const checks: [StoreWarning, boolean][] = [
    ['eviction_policy', (info.maxmemory_policy ?? 'noeviction') !== 'noeviction'],
    ['keys_evicted', Number(info.evicted_keys) > 0],
    ['no_persistence', info.aof_enabled !== '1'],
    ['persistence_failing', info.aof_last_write_status === 'err' || info.rdb_last_bgsave_status === 'err'],
    ['memory_nearly_full', maxBytes > 0 && Number(info.used_memory) > NEARLY_FULL * maxBytes],
  ];
  return checks.filter(([, applies]) => applies).map(([warning]) => warning);
}

/** Null where the server answers, but keeps INFO from this user or has no such command. */
export async function readInfo(node: Redis): Promise<string | null> {
  try {
    return await node.info();
  } catch (error) {
    if (/^(NOPERM|ERR) /.test((error as Error).message)) return null;
    throw error;
  }
}

/** From each primary's INFO, which most hosted services allow where they forbid CONFIG. */
export function describeServers(infoTexts: readonly (string | null)[]): Omit<StoreHealth, 'store'> {
  if (!infoTexts.every((text) => text !== null)) return { warnings: [], redis: null };
  const nodes = infoTexts.map(parseInfo);
  const sum = (read: (info: Info) => string | undefined): number =>
    nodes.reduce((total, info) => total + Number(read(info) ?? 0), 0);
  const distinct = (read: (info: Info) => string | undefined): string => [...new Set(nodes.map(read))].join(', ');
  const keyCounts = infoTexts.flatMap((text) => [...text.matchAll(/^db\d+:keys=(\d+)/gm)]);
  return {
    warnings: [...new Set(nodes.flatMap(warningsOf))],
    redis: {
      version: distinct((info) => info.valkey_version ?? info.redis_version),
      nodes: nodes.length,
      usedBytes: sum((info) => info.used_memory),
      maxBytes: nodes.every((info) => Number(info.maxmemory) > 0) ? sum((info) => info.maxmemory) : null,
      keys: keyCounts.reduce((total, [, keys]) => total + Number(keys), 0),
      evictedKeys: sum((info) => info.evicted_keys),
      evictionPolicy: distinct((info) => info.maxmemory_policy),
      appendOnly: nodes.every((info) => info.aof_enabled === '1'),
    },
  };
}
