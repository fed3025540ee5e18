/**
 * Three quarters of the rows that a large batch adds to are histogram bins, and no reply depends on them. Under heavy
 * load their sums are committed as one row of FacetBacklog, with the rest of the batch, and many such rows are folded
 * into the tables at once. A sum is in the backlog or in its table, never in both and never only in memory.
 */
import { z } from 'zod';
import { entryOf, sum } from '@/lib/common/lists';
import type { Database, SqlTransaction } from '@/lib/db/database';
import { select, selectNumbers } from '@/lib/db/select';
import { addToBin, type Histograms } from '@/lib/sites/model/bins';
import { HASH_END, WHOLE_SITE } from '@/lib/sites/model/counters';
import { histogramAdditions } from './facets';
import { writeSiteStep } from './lock';
import { minuteAdditions } from './minutes';
import type { Tally } from './tally';

/** A stored format: a signed 48-bit hash, then the bin and the count in 16 bits each, little-endian. */
const RECORD_BYTES = 10;
const HASH_BYTES = 6;
const BIN_AT = 6;
const COUNT_AT = 8;

function encode(histograms: Histograms): Buffer {
  const bytes = Buffer.alloc(sum([...histograms.values()], (bins) => bins.size) * RECORD_BYTES);
  let at = 0;
  for (const [hash, bins] of histograms) {
    for (const [bin, count] of bins) {
      bytes.writeIntLE(hash, at, HASH_BYTES);
      bytes.writeUInt16LE(bin, at + BIN_AT);
      bytes.writeUInt16LE(count, at + COUNT_AT);
      at += RECORD_BYTES;
    }
  }
  return bytes;
}

function decodeInto(histograms: Histograms, bytes: Buffer): void {
  for (let at = 0; at + RECORD_BYTES <= bytes.length; at += RECORD_BYTES) {
    const hash = bytes.readIntLE(at, HASH_BYTES);
    // Any other hash can only come from a damaged archive.
    if (hash < WHOLE_SITE || hash >= HASH_END) continue;
    addToBin(histograms, hash, bytes.readUInt16LE(at + BIN_AT), bytes.readUInt16LE(at + COUNT_AT));
  }
}

/**
 * Moves the histograms of a tally of one day to the backlog: a row for the day, and one for each minute. No count may
 * reach 65,536, which the bound on the commit queue sees to. The site must be locked.
 */
export async function addToBacklog(sql: SqlTransaction, tally: Tally, day: number): Promise<void> {
  const { siteKey } = tally;
  const rows = [[null, tally.takeHistograms(day)] as const, ...tally.takeMinutes()];
  const inserts = rows.map(([minute, histograms]) =>
    sql.run(
      `INSERT INTO "FacetBacklog" ("siteKey", "batch", "day", "minute", "sums")
       VALUES (?, (SELECT COALESCE(MAX("batch"), 0) + 1 FROM "FacetBacklog" WHERE "siteKey" = ?), ?, ?, ?)`,
      [siteKey, siteKey, day, minute, encode(histograms)],
    ),
  );
  await Promise.all(inserts);
}

const backlogRow = z.object({ day: z.number(), minute: z.number().nullable(), sums: z.instanceof(Buffer) });

/** The site must be locked. */
export async function foldBacklog(sql: SqlTransaction, siteKey: number): Promise<void> {
  const rows = await select(
    sql,
    backlogRow,
    'DELETE FROM "FacetBacklog" WHERE "siteKey" = ? RETURNING "day", "minute", "sums"',
    [siteKey],
  );
  const days = new Map<number, Histograms>();
  const minutes = new Map<number, Histograms>();
  const empty = (): Histograms => new Map();
  for (const { day, minute, sums } of rows) {
    decodeInto(minute === null ? entryOf(days, day, empty) : entryOf(minutes, minute, empty), sums);
  }
  await sql.addAll([...histogramAdditions(siteKey, days), ...minuteAdditions(siteKey, minutes)]);
}

/** Folds what a crash, an archive or another instance has left, for one site or for all. */
export async function foldBacklogs(db: Database, onlySiteKey?: number): Promise<void> {
  for (const siteKey of await selectNumbers(db, 'SELECT DISTINCT "siteKey" FROM "FacetBacklog"')) {
    if (siteKey === (onlySiteKey ?? siteKey)) await writeSiteStep(db, siteKey, (sql) => foldBacklog(sql, siteKey));
  }
}
