/**
 * Backups and archives share one format: gzipped lines of JSON. A manifest comes first. Each table is a line that
 * names it and its columns, then a line for each row. The last line gives the number of rows, so that a file that was
 * cut short is noticed. docs/backups.md describes it for other programs.
 */
import { z } from 'zod';
import { sqlInstant } from '@/lib/db/columns';
import type { SqlValue } from '@/lib/db/database';
import type { Column } from '@/lib/db/tables';

/** Of the lines' layout. The tables' version is the list of migrations. */
export const FORMAT_VERSION = 1;

/** How every such file begins. */
export const SIGNATURE = '{"format":"footfall"';

const contents = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('backup'), hllSecret: z.string().min(1) }),
  z.object({ kind: z.literal('site') }),
  z.object({ kind: z.literal('bot'), secretFingerprint: z.string() }),
]);
export type Contents = z.output<typeof contents>;

export const envelope = z.object({ format: z.literal('footfall'), version: z.number().int().positive() });
export const manifest = z.object({ createdAt: z.iso.datetime(), migrations: z.array(z.string()).min(1) }).and(contents);
export type Manifest = z.output<typeof manifest>;

export const tableLine = z.object({ table: z.string(), columns: z.array(z.string()) });
export const endLine = z.object({ end: z.literal(true), rows: z.number() });

type Json = string | number | boolean | null;

export function toJson({ type }: Column, value: SqlValue): Json {
  if (value === null) return null;
  if (value instanceof Uint8Array) return Buffer.from(value).toString('base64');
  if (type === 'BOOLEAN') return Boolean(value);
  return type === 'DATETIME' ? new Date(value).toISOString() : value;
}

const INSTANT = z.iso.datetime({ precision: 3 });

/** Undefined where the value does not suit the column, on either database. */
export function fromJson({ type, isRequired }: Column, value: unknown): SqlValue | undefined {
  if (value === null) return isRequired ? undefined : null;
  if (typeof value === 'boolean') return type === 'BOOLEAN' ? Number(value) : undefined;
  if (typeof value === 'number') {
    const isWhole = Number.isSafeInteger(value);
    const fits =
      type === 'INTEGER' ? isWhole && Math.abs(value) < 2 ** 31 : type === 'BIGINT' ? isWhole : type === 'REAL';
    return fits && Number.isFinite(value) ? value : undefined;
  }
  if (typeof value !== 'string' || value.includes('\0')) return undefined;
  if (type === 'BLOB') return /^[A-Za-z0-9+/]*={0,2}$/.test(value) ? Buffer.from(value, 'base64') : undefined;
  if (type === 'DATETIME') return INSTANT.safeParse(value).success ? sqlInstant(Date.parse(value)) : undefined;
  return type === 'TEXT' ? value : undefined;
}
