/** The notes of sites and of bots, whose two tables differ only in the column that says whose a row is. */
import { z } from 'zod';
import { formatDay, type DayRange } from '@/lib/common/calendar';
import { limitReached, notFound } from '@/lib/common/errors';
import { MAX_NOTES } from '@/lib/common/note-limits';
import type { Note } from '@/lib/common/notes';
import { newId } from '@/lib/common/secrets';
import type { Database, SqlReader, SqlTransaction } from './database';
import { select, selectOne } from './select';
import { insertRow } from './write-rows';

/** Where one site's or bot's notes are. */
export interface NoteOwner {
  table: string;
  column: string;
  key: string | number;
  /** Keeps other writers out, which makes the limit exact. Throws where the site or bot is gone. */
  lock(sql: SqlTransaction): Promise<void>;
}

const noteRow = z.object({ id: z.string(), day: z.number(), text: z.string() });
const notesSoFar = z.object({ count: z.number(), latest: z.number().nullable() });

function rowsOf({ table, column }: NoteOwner): string {
  return `FROM "${table}" WHERE "${column}" = ?`;
}

/** By date, and a day's in the order they were written. */
export async function readNotes(db: SqlReader, owner: NoteOwner, { from, to }: DayRange): Promise<Note[]> {
  const rows = await select(
    db,
    noteRow,
    `SELECT "id", "day", "text" ${rowsOf(owner)} AND "day" BETWEEN ? AND ? ORDER BY "day", "createdAt"`,
    [owner.key, from, to],
  );
  return rows.map(({ id, day, text }) => ({ id, date: formatDay(day), text }));
}

export function addNote(db: Database, owner: NoteOwner, day: number, text: string, now: number): Promise<Note> {
  return db.transaction(async (sql) => {
    await owner.lock(sql);
    const { count, latest } = await selectOne(
      sql,
      notesSoFar,
      `SELECT COUNT(*) AS "count", MAX("createdAt") AS "latest" ${rowsOf(owner)}`,
      [owner.key],
    );
    if (count >= MAX_NOTES) throw limitReached(`There can be at most ${MAX_NOTES} notes. Delete one first.`, MAX_NOTES);
    const id = newId();
    // Two within a millisecond, or from instances whose clocks differ, keep their order.
    const createdAt = Math.max(now, (latest ?? 0) + 1);
    await insertRow(sql, owner.table, { [owner.column]: owner.key, id, day, text, createdAt });
    return { id, date: formatDay(day), text };
  });
}

export async function deleteNote(db: Database, owner: NoteOwner, id: string): Promise<void> {
  const deleted = await db.transaction((sql) => sql.run(`DELETE ${rowsOf(owner)} AND "id" = ?`, [owner.key, id]));
  if (!deleted) throw notFound('note');
}
