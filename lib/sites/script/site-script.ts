import { createHash } from 'node:crypto';
import { brotliCompressSync, constants, gzipSync } from 'node:zlib';
import { LRUCache } from 'lru-cache';
import type { Site } from '@/lib/sites/model/site';
import { SCRIPT_HEADER } from '@/lib/tracker/settings';
import { assembleScript } from './assemble';
import { scriptParts } from './generated/parts';

/** The tracker reads these to learn that it is not a copy. */
export const ORIGINAL_SCRIPT_HEADERS = { [SCRIPT_HEADER]: '1', 'access-control-expose-headers': SCRIPT_HEADER };

export interface SiteScript {
  /** Weak, as it stands for all three encodings. */
  etag: string;
  bodies: Record<'br' | 'gzip' | 'identity', Uint8Array<ArrayBuffer>>;
}

/** The address of Footfall that is written into a script. */
interface Address {
  baseUrl: string;
  /** Taken from the request, where FOOTFALL_URL is not set. */
  isFromRequest: boolean;
}

/** Anyone can ask under any number of host names, and the best quality would hold up counting for each. */
const QUICK_BROTLI = { params: { [constants.BROTLI_PARAM_QUALITY]: 5 } };

/** By the script's text, so that a change of settings needs no telling. */
const compressed = new LRUCache<string, SiteScript, Address>({
  max: 1_000,
  memoMethod: (text, _stale, { context }) => ({
    etag: `W/"${createHash('sha256').update(text).digest('base64url').slice(0, 16)}"`,
    bodies: {
      br: brotliCompressSync(text, context.isFromRequest ? QUICK_BROTLI : {}),
      gzip: gzipSync(text, { level: 9 }),
      identity: Buffer.from(text),
    },
  }),
});

/** For a script that is the same for every site. */
export function fixedScript(text: string): SiteScript {
  return compressed.memo(text, { context: { baseUrl: '', isFromRequest: false } });
}

/** The site directory hands out the same object until it reads the site again. */
const lastServed = new WeakMap<Site, { baseUrl: string; script: SiteScript }>();

export function scriptOf(site: Site, address: Address): SiteScript {
  const { baseUrl } = address;
  const last = lastServed.get(site);
  if (last?.baseUrl === baseUrl) return last.script;
  const script = compressed.memo(assembleScript(scriptParts, site, baseUrl), { context: address });
  lastServed.set(site, { baseUrl, script });
  return script;
}
