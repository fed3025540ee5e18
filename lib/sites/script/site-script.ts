import { createHash } from 'node:crypto';
import { brotliCompressSync, gzipSync } from 'node:zlib';
import { LRUCache } from 'lru-cache';
import type { Site } from '@/lib/sites/model/site';
import { assembleScript } from './assemble';
import { scriptParts } from './generated/parts';

interface SiteScript {
  /** Weak, as it stands for all three encodings. */
  etag: string;
  bodies: Record<'br' | 'gzip' | 'identity', Uint8Array<ArrayBuffer>>;
}

/** By the script's text, so that a change of settings needs no telling. */
const compressed = new LRUCache<string, SiteScript>({
  max: 1_000,
  memoMethod: (text) => ({
    etag: `W/"${createHash('sha256').update(text).digest('base64url').slice(0, 16)}"`,
    bodies: { br: brotliCompressSync(text), gzip: gzipSync(text, { level: 9 }), identity: Buffer.from(text) },
  }),
});

/** The site directory hands out the same object until it reads the site again. */
const bySite = new WeakMap<Site, SiteScript>();

export function scriptOf(site: Site): SiteScript {
  let script = bySite.get(site);
  if (!script) {
    script = compressed.memo(assembleScript(scriptParts, site));
    bySite.set(site, script);
  }
  return script;
}
