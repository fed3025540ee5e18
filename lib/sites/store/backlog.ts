/**
 * Three quarters of the rows that a large batch adds to are histogram bins, and no reply depends on them. Under heavy
 * load their sums are committed as one row of FacetBacklog, with the rest of the batch, and many such rows are folded
 * into the tables at once. A sum is in the backlog or in its table, never in both and never only in memory.
 */
import type { CounterRow, Database, SqlTransaction } from '@/lib/db/database';
import { OTHER_PAGES } from '@/lib/sites/model/facets';
import { writeSiteStep } from './lock';
import { COUNTER_TABLES } from '@/lib/sites/intake/counter-tables';
import { entryOf, WHOLE_SITE, type FacetSum } from '@/lib/sites/intake/tally';

/** A stored format: a signed 48-bit hash, then `facet * 256 + code` and the count in 16 bits each, little-endian. */
const RECORD_BYTES = 10;
const HASH_END = 2 ** 32;

/** No count may reach 65,536, which the bound on the commit queue sees to. The site must be locked. */
export async function addToBacklog(sql: SqlTransaction, siteKey: number, day: number, sums: FacetSum[]): Promise<void> {
  const bytes = Buffer.alloc(sums.length * RECORD_BYTES);
  sums.forEach(([hash, bin, count], index) => {
    bytes.writeUInt16LE(count, bytes.writeUInt16LE(bin, bytes.writeIntLE(hash, index * RECORD_BYTES, 6)));
  });
  await sql.run(
    `INSERT INTO "FacetBacklog" ("siteKey", "batch", "day", "sums")
     VALUES (?, (SELECT COALESCE(MAX("batch"), 0) + 1 FROM "FacetBacklog" WHERE "siteKey" = ?), ?, ?)`,
    [siteKey, siteKey, day, bytes],
  );
}

/** The site must be locked. */
export async function foldBacklog(sql: SqlTransaction, siteKey: number): Promise<void> {
  const batches = await sql.query<{ day: number; sums: Buffer }>(
    'DELETE FROM "FacetBacklog" WHERE "siteKey" = ? RETURNING "day", "sums"',
    [siteKey],
  );
  const days = new Map<number, Map<number, Map<number, number>>>();
  for (const { day, sums } of batches) {
    const pages = entryOf(days, day, () => new Map<number, Map<number, number>>());
    for (let at = 0; at + RECORD_BYTES <= sums.length; at += RECORD_BYTES) {
      const bins = entryOf(pages, sums.readIntLE(at, 6), () => new Map<number, number>());
      const bin = sums.readUInt16LE(at + 6);
      bins.set(bin, (bins.get(bin) ?? 0) + sums.readUInt16LE(at + 8));
    }
  }
  const siteRows: CounterRow[] = [];
  const pageRows: CounterRow[] = [];
  for (const [day, pages] of days) {
    for (const [hash, bins] of pages) {
      for (const [bin, count] of bins) {
        if (hash === WHOLE_SITE) siteRows.push([siteKey, bin >> 8, day, bin & 255, count]);
        // Any other hash can only come from a damaged archive.
        else if (hash >= OTHER_PAGES && hash < HASH_END)
          pageRows.push([siteKey, day, hash, bin >> 8, bin & 255, count]);
      }
    }
  }
  await sql.addAll([
    { table: COUNTER_TABLES.siteFacetDay, rows: siteRows },
    { table: COUNTER_TABLES.pageFacetDay, rows: pageRows },
  ]);
}

/** Folds what a crash, an archive or another instance has left, for one site or for all. */
export async function foldBacklogs(db: Database, onlySiteKey?: number): Promise<void> {
  for (const { siteKey } of await db.query<{ siteKey: number }>('SELECT DISTINCT "siteKey" FROM "FacetBacklog"')) {
    if (siteKey === (onlySiteKey ?? siteKey)) await writeSiteStep(db, siteKey, (sql) => foldBacklog(sql, siteKey));
  }
}
