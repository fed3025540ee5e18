/** Rows are checked against the schema that gives their type, so a statement and its type cannot drift apart. */
import { z } from 'zod';
import type { SqlReader, SqlValue } from './database';

type Params = readonly SqlValue[];

/** Make `row` once and not for each call, as zod compiles it on first use. */
export async function select<Row>(db: SqlReader, row: z.ZodType<Row>, text: string, params?: Params): Promise<Row[]> {
  return (await db.query(text, params)).map((found) => row.parse(found));
}

/** For a statement that always gives one row, such as a sum. */
export async function selectOne<Row>(db: SqlReader, row: z.ZodType<Row>, text: string, params?: Params): Promise<Row> {
  const [found] = await db.query(text, params);
  return row.parse(found);
}

/** For a statement with one column. */
export async function selectValues<Value>(
  db: SqlReader,
  value: z.ZodType<Value>,
  text: string,
  params?: Params,
): Promise<Value[]> {
  return (await db.query(text, params)).map((found) => value.parse(Object.values(found)[0]));
}

const number = z.number().nullable();

/** The numbers in a statement's one column, without its nulls. */
export async function selectNumbers(db: SqlReader, text: string, params?: Params): Promise<number[]> {
  return (await selectValues(db, number, text, params)).filter((value) => value !== null);
}

/** A count or a sum. 0 where there are no rows. */
export async function selectTotal(db: SqlReader, text: string, params?: Params): Promise<number> {
  const [total = 0] = await selectNumbers(db, text, params);
  return total;
}

/** `rows` is what follows FROM. */
export async function exists(db: SqlReader, rows: string, params?: Params): Promise<boolean> {
  return (await db.query(`SELECT 1 FROM ${rows} LIMIT 1`, params)).length > 0;
}
