/** The rows that hold a bot's history. Both stores write them, in portable SQL, as intake must not load Prisma. */
import type { NoteKind } from '@/lib/bots/model/shapes';
import { decodeSketch, encodeSketch } from '@/lib/bots/store/sketch/codec';
import { emptyRegisters, estimate, type Registers } from '@/lib/bots/store/sketch/registers';
import type { SketchRef } from '@/lib/bots/store/sketch-store';
import { MS_PER_MINUTE } from '@/lib/common/clock';
import { notFound } from '@/lib/common/errors';
import { chunksOf } from '@/lib/common/lists';
import { placeholders } from '@/lib/db/counter-sql';
import type { SqlReader, SqlTransaction, SqlValue } from '@/lib/db/database';

const ROWS_PER_STATEMENT = 200;

/** `into` names the table and its columns; `conflict` is what follows ON CONFLICT. Resolves to the rows changed. */
export async function insertRows(
  sql: SqlTransaction,
  into: string,
  rows: readonly SqlValue[][],
  conflict: string,
): Promise<number> {
  let changed = 0;
  for (const chunk of chunksOf(rows, ROWS_PER_STATEMENT)) {
    const values = chunk.map((row) => `(${placeholders(row)})`).join(', ');
    changed += await sql.run(`INSERT INTO ${into} VALUES ${values} ON CONFLICT ${conflict}`, chunk.flat());
  }
  return changed;
}

/** A transaction that has one bot's history to itself. */
export interface HistoryWrite {
  sql: SqlTransaction;
  botId: string;
  revision: number;
}

/** Every write of history starts here, which keeps instances from overwriting each other's merges. */
export async function lockHistory(sql: SqlTransaction, botId: string, eventAt?: number): Promise<HistoryWrite> {
  const minute = eventAt === undefined ? null : eventAt - (eventAt % MS_PER_MINUTE);
  const [row] = await sql.query<{ revision: number }>(
    `UPDATE "Bot" SET "revision" = "revision" + 1,
     "lastEventAt" = CASE WHEN COALESCE("lastEventAt", 0) < ? THEN ? ELSE "lastEventAt" END
     WHERE "id" = ? RETURNING "revision"`,
    [minute, minute, botId],
  );
  if (!row) throw notFound('bot');
  return { sql, botId, revision: row.revision };
}

const ONE_SKETCH = '"botId" = ? AND "span" = ? AND "channel" = ? AND "period" = ?';

export async function readSketch(db: SqlReader, botId: string, ref: SketchRef): Promise<Uint8Array | undefined> {
  const [row] = await db.query<{ bytes: Uint8Array }>(`SELECT "bytes" FROM "BotSketch" WHERE ${ONE_SKETCH}`, [
    botId,
    ref.span,
    ref.channel,
    ref.period,
  ]);
  return row?.bytes;
}

export function listSketches(db: SqlReader, botId: string): Promise<SketchRef[]> {
  return db.query('SELECT "span", "channel", "period" FROM "BotSketch" WHERE "botId" = ?', [botId]);
}

export async function countSavedUnion(db: SqlReader, botId: string, refs: readonly SketchRef[]): Promise<number> {
  const sketches = await Promise.all(refs.map((ref) => readSketch(db, botId, ref)));
  return estimate(decodeSketch(...sketches.filter((bytes) => bytes !== undefined)));
}

/** Writes the sketch only where `change` says it changed, which most events of a busy bot do not cause. */
export async function changeSketch(
  { sql, botId, revision }: HistoryWrite,
  ref: SketchRef,
  change: (registers: Registers) => boolean,
): Promise<void> {
  const saved = await readSketch(sql, botId, ref);
  const registers = saved ? decodeSketch(saved) : emptyRegisters();
  if (!change(registers)) return;
  await insertRows(
    sql,
    '"BotSketch" ("botId", "span", "channel", "period", "bytes")',
    [[botId, ref.span, ref.channel, ref.period, encodeSketch(registers)]],
    '("botId", "span", "channel", "period") DO UPDATE SET "bytes" = excluded."bytes"',
  );
  if (ref.span !== 'day') return;
  await insertRows(
    sql,
    '"BotDay" ("botId", "day", "changedAt")',
    [[botId, ref.period, revision]],
    '("botId", "day") DO UPDATE SET "changedAt" = excluded."changedAt"',
  );
}

export interface Mark {
  name: string;
  bits: Uint8Array;
  expiresAt: number;
}

export async function readMarks(
  db: SqlReader,
  botId: string,
  names: readonly string[],
  now: number,
): Promise<Map<string, Mark>> {
  const marks = new Map<string, Mark>();
  for (const chunk of chunksOf(names, ROWS_PER_STATEMENT)) {
    const rows = await db.query<Mark>(
      `SELECT "name", "bits", "expiresAt" FROM "BotMark" WHERE "botId" = ? AND "name" IN (${placeholders(chunk)})`,
      [botId, ...chunk],
    );
    for (const mark of rows) if (mark.expiresAt > now) marks.set(mark.name, mark);
  }
  return marks;
}

export async function writeMarks({ sql, botId }: HistoryWrite, marks: readonly Mark[]): Promise<void> {
  await insertRows(
    sql,
    '"BotMark" ("botId", "name", "expiresAt", "bits")',
    marks.map(({ name, expiresAt, bits }) => [botId, name, expiresAt, bits]),
    '("botId", "name") DO UPDATE SET "expiresAt" = excluded."expiresAt", "bits" = excluded."bits"',
  );
}

export interface CountRow {
  facet: string;
  name: string;
  count: number;
}

export function readDayCounts(
  db: SqlReader,
  botId: string,
  day: number,
  facets: readonly string[],
): Promise<CountRow[]> {
  return db.query(
    `SELECT "facet", "name", "count" FROM "BotCount" WHERE "botId" = ? AND "facet" IN (${placeholders(facets)}) AND "day" = ?`,
    [botId, ...facets, day],
  );
}

export async function addNotes(
  sql: SqlTransaction,
  botId: string,
  kind: NoteKind,
  days: Iterable<number>,
): Promise<void> {
  const rows = [...days].map((day) => [botId, day, kind]);
  await insertRows(sql, '"BotNote" ("botId", "day", "kind")', rows, 'DO NOTHING');
}
