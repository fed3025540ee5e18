/** Columns whose values are not plain numbers or text, as schemas for `select` and as parameters. */
import { z } from 'zod';
import type { SqlRow, SqlValue } from './database';

/** SQLite gives 0 and 1. */
export const booleanColumn = z.union([z.boolean(), z.number()]).transform(Boolean);

export const bytesColumn = z.instanceof(Uint8Array<ArrayBufferLike>);

export function jsonColumn<Value>(value: z.ZodType<Value>): z.ZodType<Value> {
  return z
    .string()
    .transform((text): unknown => JSON.parse(text))
    .pipe(value);
}

/** Prisma compares instants on SQLite as text, so they must be written exactly as it writes them. */
export function sqlInstant(time: number): string {
  return new Date(time).toISOString().replace('Z', '+00:00');
}

/** A record's settings as a row: lists as JSON text, and booleans as 0 and 1. What is undefined is left out. */
export function toRow(settings: Record<string, SqlValue | boolean | unknown[] | undefined>): SqlRow {
  const row: SqlRow = {};
  for (const [name, value] of Object.entries(settings)) {
    if (Array.isArray(value)) row[name] = JSON.stringify(value);
    else if (value !== undefined) row[name] = typeof value === 'boolean' ? Number(value) : value;
  }
  return row;
}
