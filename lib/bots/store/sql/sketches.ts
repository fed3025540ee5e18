import { z } from 'zod';
import { splitField } from '@/lib/bots/model/counters';
import type { Horizon } from '@/lib/bots/model/retention';
import { ALL_USERS, type SketchRef } from '@/lib/bots/model/sketch-ref';
import { decodeSketch, encodeSketch } from '@/lib/bots/store/sketch/codec';
import { emptyRegisters, estimate, type Registers } from '@/lib/bots/store/sketch/registers';
import { chunksOf, entryOf } from '@/lib/common/lists';
import { bytesColumn } from '@/lib/db/columns';
import type { Database, SqlReader, SqlValue } from '@/lib/db/database';
import { select, selectValues } from '@/lib/db/select';
import { deleteInSteps } from '@/lib/db/steps';
import { placeholders } from '@/lib/db/sql-text';
import { insertRows, type Insertion } from '@/lib/db/write-rows';
import { noteDayChanged } from './days';
import type { BotWrite } from './lock';

/**
 * The column `channel` says whose users a sketch holds. It is empty for all users and a channel's name for a channel.
 * For any other counter it is the field after a line break, which no name holds.
 */
const NOT_A_CHANNEL = '\n';

export function columnOf(field: string): string {
  if (field === ALL_USERS) return '';
  const { facet, name } = splitField(field);
  return facet === 'channel' ? name : NOT_A_CHANNEL + field;
}

function fieldOf(column: string): string {
  if (column === '') return ALL_USERS;
  return column.startsWith(NOT_A_CHANNEL) ? column.slice(NOT_A_CHANNEL.length) : `channel:${column}`;
}

const refRow = z.object({ span: z.enum(['day', 'month']), channel: z.string(), period: z.number() });
export const sketchRow = z.object({ period: z.number(), channel: z.string(), bytes: bytesColumn });
export type SketchRow = z.output<typeof sketchRow>;

export async function readSketch(
  db: SqlReader,
  botId: string,
  { span, field, period }: SketchRef,
): Promise<Uint8Array | undefined> {
  const [bytes] = await selectValues(
    db,
    bytesColumn,
    'SELECT "bytes" FROM "BotSketch" WHERE "botId" = ? AND "span" = ? AND "channel" = ? AND "period" = ?',
    [botId, span, columnOf(field), period],
  );
  return bytes;
}

const SKETCHES_PER_STATEMENT = 250;

interface PeriodSketches extends Omit<SketchRef, 'field'> {
  /** By the column `channel`. */
  bytes: Map<string, Uint8Array | undefined>;
}

/** In the order of `refs`. Those of one day are read together. */
export async function readSketches(
  db: SqlReader,
  botId: string,
  refs: readonly SketchRef[],
): Promise<(Uint8Array | undefined)[]> {
  const periods = new Map<string, PeriodSketches>();
  const periodOf = ({ span, period }: SketchRef): PeriodSketches =>
    entryOf(periods, `${span} ${period}`, () => ({ span, period, bytes: new Map() }));
  for (const ref of refs) periodOf(ref).bytes.set(columnOf(ref.field), undefined);
  for (const { span, period, bytes } of periods.values()) {
    for (const columns of chunksOf([...bytes.keys()], SKETCHES_PER_STATEMENT)) {
      const rows = await select(
        db,
        sketchRow,
        `SELECT "period", "channel", "bytes" FROM "BotSketch"
         WHERE "botId" = ? AND "span" = ? AND "period" = ? AND "channel" IN (${placeholders(columns)})`,
        [botId, span, period, ...columns],
      );
      for (const row of rows) bytes.set(row.channel, row.bytes);
    }
  }
  return refs.map((ref) => periodOf(ref).bytes.get(columnOf(ref.field)));
}

export async function listSketches(db: SqlReader, botId: string): Promise<SketchRef[]> {
  const rows = await select(db, refRow, 'SELECT "span", "channel", "period" FROM "BotSketch" WHERE "botId" = ?', [
    botId,
  ]);
  return rows.map(({ span, period, channel }) => ({ span, period, field: fieldOf(channel) }));
}

export async function countSavedUnion(db: SqlReader, botId: string, refs: readonly SketchRef[]): Promise<number> {
  const sketches = await Promise.all(refs.map((ref) => readSketch(db, botId, ref)));
  return estimate(decodeSketch(...sketches.filter((bytes) => bytes !== undefined)));
}

/** The sketches of all users by their day or month, except those in the periods `leftOut`. */
export async function readUserSketches(
  db: SqlReader,
  botId: string,
  span: SketchRef['span'],
  leftOut = { from: 0, to: -1 },
): Promise<Map<number, Registers>> {
  const rows = await select(
    db,
    sketchRow,
    `SELECT "period", "channel", "bytes" FROM "BotSketch"
     WHERE "botId" = ? AND "span" = ? AND "channel" = '' AND ("period" < ? OR "period" > ?)`,
    [botId, span, leftOut.from, leftOut.to],
  );
  return new Map(rows.map(({ period, bytes }) => [period, decodeSketch(bytes)]));
}

export interface FieldSketch {
  day: number;
  field: string;
  bytes: Uint8Array;
}

/** The counters' own sketches, of the days from `from` on that have changed since their roll-up. */
export async function readChangedFieldSketches(db: SqlReader, botId: string, from: number): Promise<FieldSketch[]> {
  const rows = await select(
    db,
    sketchRow,
    `SELECT "period", "channel", "bytes" FROM "BotSketch" WHERE "botId" = ? AND "span" = 'day' AND "channel" <> ''
     AND "period" IN (SELECT "day" FROM "BotDay" WHERE "botId" = ? AND "day" >= ? AND "changedAt" > "rolledUpAt")`,
    [botId, botId, from],
  );
  return rows.map(({ period, channel, bytes }) => ({ day: period, field: fieldOf(channel), bytes }));
}

const SKETCH_UPSERT: Insertion = {
  table: 'BotSketch',
  columns: ['botId', 'span', 'channel', 'period', 'bytes'],
  onConflict: '("botId", "span", "channel", "period") DO UPDATE SET "bytes" = excluded."bytes"',
};

/**
 * Gives `change` each sketch's saved bytes and its addition. A sketch is written only where new bytes come back, which
 * most events of a busy bot do not cause.
 */
export async function changeSketches<Addition>(
  write: BotWrite,
  additions: ReadonlyMap<SketchRef, Addition>,
  change: (saved: Uint8Array | undefined, addition: Addition) => Uint8Array | undefined,
): Promise<void> {
  const { sql, botId } = write;
  const saved = await readSketches(sql, botId, [...additions.keys()]);
  const rows: SqlValue[][] = [];
  const changedDays = new Set<number>();
  [...additions].forEach(([{ span, field, period }, addition], index) => {
    const bytes = change(saved[index], addition);
    if (!bytes) return;
    rows.push([botId, span, columnOf(field), period, bytes]);
    if (span === 'day') changedDays.add(period);
  });
  await insertRows(sql, SKETCH_UPSERT, rows);
  for (const day of changedDays) await noteDayChanged(write, day);
}

/** Writes the sketch only where `change` says it changed. */
export function changeSketch(
  write: BotWrite,
  ref: SketchRef,
  change: (registers: Registers) => boolean,
): Promise<void> {
  return changeSketches(write, new Map([[ref, undefined]]), (saved) => {
    const registers = saved ? decodeSketch(saved) : emptyRegisters();
    return change(registers) ? encodeSketch(registers) : undefined;
  });
}

export function deleteSketchesBefore(db: Database, botId: string, { day, month }: Horizon): Promise<void> {
  const isExpired = `("span" = 'day' AND "period" < ?) OR ("span" = 'month' AND "period" < ?)`;
  return deleteInSteps(db, 'BotSketch', `"botId" = ? AND (${isExpired})`, [botId, day, month]);
}
