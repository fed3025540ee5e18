/** The record of what the owner removed, and its note on the charts. */
import { z } from 'zod';
import { datesOf, type DayRange } from '@/lib/common/calendar';
import { notFound } from '@/lib/common/errors';
import { hashSecret, newId } from '@/lib/common/secrets';
import { bytesColumn } from '@/lib/db/columns';
import type { Database, SqlReader, SqlTransaction } from '@/lib/db/database';
import { select, selectNumbers, selectValues } from '@/lib/db/select';
import { writeStep } from '@/lib/db/steps';
import { insertRow, updateRows } from '@/lib/db/write-rows';
import { MAX_REMOVALS } from '@/lib/sites/model/removal-limits';
import { REMOVAL_KINDS, removalNote, type Removal, type RemovalKind } from '@/lib/sites/model/removals';
import { lockSites } from './lock';

const HASH_BYTES = 4;

const removalRow = z
  .object({
    id: z.string(),
    // Anyone can write an archive.
    kind: z.enum(REMOVAL_KINDS).catch('days'),
    fromDay: z.number(),
    toDay: z.number(),
    items: z.number(),
    count: z.number(),
    request: z.string().nullable(),
  })
  .transform(({ fromDay, toDay, request, ...rest }): Removal => {
    return { ...rest, ...datesOf({ from: fromDay, to: toDay }), isFinished: request === null };
  });

const SELECT_REMOVALS = `SELECT "id", "kind", "fromDay", "toDay", "items", "count", "request"
  FROM "SiteRemoval" WHERE "siteKey" = ?`;

/** Latest first: all, or those that took counts from a range. */
export function readRemovals(db: SqlReader, siteKey: number, range?: DayRange): Promise<Removal[]> {
  const touching = range ? `AND "fromDay" <= ${range.to} AND "toDay" >= ${range.from}` : '';
  return select(db, removalRow, `${SELECT_REMOVALS} ${touching} ORDER BY "createdAt" DESC, "id"`, [siteKey]);
}

export async function readFirstRemovedDay(db: SqlReader, siteKey: number): Promise<number | undefined> {
  const text = `SELECT MIN("fromDay") FROM "SiteRemoval" WHERE "siteKey" = ? AND "kind" = 'days'`;
  const [day] = await selectNumbers(db, text, [siteKey]);
  return day;
}

/** Equal for equal requests, and without their text. */
export function requestKey(kind: RemovalKind, asked: object): string {
  return hashSecret(JSON.stringify([kind, asked]));
}

/** The removal that this request began and did not finish. */
export async function findUnfinished(db: SqlReader, siteKey: number, request: string): Promise<Removal | undefined> {
  const [found] = await select(db, removalRow, `${SELECT_REMOVALS} AND "request" = ?`, [siteKey, request]);
  return found;
}

/** The pages that it had chosen. */
export async function readUnfinishedPages(db: SqlReader, siteKey: number, request: string): Promise<number[]> {
  const text = 'SELECT "pages" FROM "SiteRemoval" WHERE "siteKey" = ? AND "request" = ? AND "pages" IS NOT NULL';
  const [stored = []] = await selectValues(db, bytesColumn, text, [siteKey, request]);
  const bytes = Buffer.from(stored);
  return Array.from({ length: Math.floor(bytes.length / HASH_BYTES) }, (_, at) => bytes.readUInt32LE(at * HASH_BYTES));
}

function encodePages(hashes: readonly number[]): Buffer {
  const bytes = Buffer.alloc(hashes.length * HASH_BYTES);
  hashes.forEach((hash, at) => bytes.writeUInt32LE(hash, at * HASH_BYTES));
  return bytes;
}

async function forgetOldest(sql: SqlTransaction, siteKey: number): Promise<void> {
  for (const { id } of (await readRemovals(sql, siteKey)).slice(MAX_REMOVALS - 1)) {
    for (const table of ['SiteChartNote', 'SiteRemoval']) {
      await sql.run(`DELETE FROM "${table}" WHERE "siteKey" = ? AND "id" = ?`, [siteKey, id]);
    }
  }
}

export interface NewRemoval extends Pick<Removal, 'kind' | 'items' | 'count'> {
  request: string;
  range: DayRange;
  hashes?: readonly number[];
}

/**
 * Comes before the first row goes, so that no counts are ever missing without a note. A repeat goes on with the record
 * of the attempt that was cut short.
 */
export function beginRemoval(db: Database, siteKey: number, given: NewRemoval, now: number): Promise<Removal> {
  const { kind, items, count, request, range, hashes } = given;
  const pages = hashes ? encodePages(hashes) : null;
  return writeStep(db, async (sql) => {
    if (!(await lockSites(sql, [siteKey])).size) throw notFound('site');
    const unfinished = await findUnfinished(sql, siteKey, request);
    if (unfinished) {
      await updateRows(sql, 'SiteRemoval', { siteKey, id: unfinished.id }, { pages });
      return unfinished;
    }
    await forgetOldest(sql, siteKey);
    const removal = { id: newId(), kind, items, count, ...datesOf(range), isFinished: false };
    const row = { siteKey, id: removal.id, createdAt: now };
    const days = { fromDay: range.from, toDay: range.to };
    await insertRow(sql, 'SiteRemoval', { ...row, ...days, kind, items, count, request, pages });
    // A gap is explained where it begins. Pages and names may go back years, and are noted where they were last seen.
    const day = kind === 'days' ? range.from : range.to;
    await insertRow(sql, 'SiteChartNote', { ...row, day, text: removalNote(removal) });
    return removal;
  });
}

export async function finishRemoval(db: Database, siteKey: number, removal: Removal): Promise<Removal> {
  await writeStep(db, (sql) =>
    updateRows(sql, 'SiteRemoval', { siteKey, id: removal.id }, { request: null, pages: null }),
  );
  return { ...removal, isFinished: true };
}
