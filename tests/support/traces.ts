/** Searches stored bytes for values that must not be there, in the forms that a store might give them. */
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Redis } from 'ioredis';

/** What `bytes` look like inside longer base64, at each of the three alignments. */
function base64Forms(bytes: Buffer) {
  return [0, 1, 2].map((skip) =>
    bytes.subarray(skip, skip + 3 * Math.floor((bytes.length - skip) / 3)).toString('base64'),
  );
}

/** PostgreSQL and Redis keep integers little-endian, and SQLite big-endian, without leading zeros. */
function integerForms(value: string) {
  if (!/^\d{13,14}$/.test(value)) return [];
  const bytes = Buffer.alloc(6);
  bytes.writeUIntBE(Number(value), 0, 6);
  return [bytes, Buffer.from(bytes).reverse()];
}

/** A hash without a key counts too: anyone can work one out for every address or id. */
function formsOf(value: string) {
  const bytes = Buffer.from(value);
  const hashes = ['md5', 'sha1', 'sha256'].map((name) => createHash(name).update(bytes).digest().subarray(0, 8));
  const raw = [bytes, ...hashes];
  const written = raw.flatMap((each) => [each.toString('hex'), ...base64Forms(each)]);
  return [...raw, ...written, encodeURIComponent(value), Buffer.from(value, 'utf16le'), ...integerForms(value)];
}

/** The names of those `values` that are somewhere in `contents`. */
export function findTraces(contents: Buffer[], values: Record<string, string>) {
  const isPresent = (value: string) =>
    formsOf(value).some((form) => contents.some((content) => content.includes(form)));
  return Object.keys(values).filter((name) => isPresent(values[name]));
}

/** Every file below `folder`. Deleted rows and write-ahead logs are in there too. */
export function readFolder(folder: string): Buffer[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    try {
      return entry.isDirectory() ? readFolder(path) : [readFileSync(path)];
    } catch (error) {
      // A running server removes files.
      if ((error as NodeJS.ErrnoException).code === 'ENOENT') return [];
      throw error;
    }
  });
}

/** Every key and value. The server must run with `rdbcompression no`. */
export async function readRedis(url: string) {
  const redis = new Redis(url);
  const keys = await redis.keysBuffer('*');
  const values = await Promise.all(keys.map((key) => redis.dumpBuffer(key)));
  redis.disconnect();
  return [...keys, ...values.filter(Boolean)];
}
