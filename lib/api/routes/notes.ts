import { z } from 'zod';
import { defineRoute, type Route } from '@/lib/api/route';
import { date, done, DONE } from '@/lib/api/schemas';
import { botAsNoteOwner } from '@/lib/bots/store/sql/notes';
import { requireBot } from '@/lib/bots/store/sql/records';
import { parseDay } from '@/lib/common/calendar';
import { invalid } from '@/lib/common/errors';
import { NOTE_DATES } from '@/lib/common/note-limits';
import { note, noteText } from '@/lib/common/notes';
import type { SqlReader } from '@/lib/db/database';
import { addNote, deleteNote, readNotes, type NoteOwner } from '@/lib/db/notes';
import { siteAsNoteOwner } from '@/lib/sites/store/notes';
import { requireSite } from '@/lib/sites/store/records';

const newNote = z.object({
  date: date
    .refine(
      (day) => day >= NOTE_DATES.min && day <= NOTE_DATES.max,
      `must be from ${NOTE_DATES.min} to ${NOTE_DATES.max}`,
    )
    .describe('In the time zone of the site or bot. It may be in the future.'),
  text: noteText.describe('Plain text. Line breaks become spaces.'),
});

const listQuery = z.object({
  from: date.optional().describe('First day, included. Default: that of the first note.'),
  to: date.optional().describe('Last day, included. Default: that of the last note.'),
});

/** The date has been validated. */
const dayOf = (text: string): number => parseDay(text) as number;

function routesFor(
  path: '/sites/{siteId}/notes' | '/bots/{botId}/notes',
  findOwner: (db: SqlReader, params: Record<string, string>) => Promise<NoteOwner>,
): Route[] {
  return [
    defineRoute({
      method: 'GET',
      path,
      summary: 'The notes on the charts, by date',
      access: 'read',
      query: listQuery,
      reply: z.object({ rows: z.array(note) }),
      async handle({ services: { db }, params, query: { from, to } }) {
        const owner = await findOwner(db, params);
        if (from && to && from > to) throw invalid('from: must not be after `to`.');
        const range = { from: dayOf(from ?? NOTE_DATES.min), to: dayOf(to ?? NOTE_DATES.max) };
        return { rows: await readNotes(db, owner, range) };
      },
    }),
    defineRoute({
      method: 'POST',
      path,
      summary: 'Add a note to the charts. Whoever sees them can read it, also through a share link',
      access: 'manage',
      body: newNote,
      status: 201,
      reply: note,
      handle: async ({ services: { db, clock }, params, body }) =>
        addNote(db, await findOwner(db, params), dayOf(body.date), body.text, clock()),
    }),
    defineRoute({
      method: 'DELETE',
      path: `${path}/{noteId}`,
      summary: 'Delete a note',
      access: 'manage',
      reply: done,
      async handle({ services: { db }, params }) {
        await deleteNote(db, await findOwner(db, params), params.noteId);
        return DONE;
      },
    }),
  ];
}

export const noteRoutes: Route[] = [
  ...routesFor('/sites/{siteId}/notes', async (db, { siteId = '' }) =>
    siteAsNoteOwner((await requireSite(db, siteId)).key),
  ),
  ...routesFor('/bots/{botId}/notes', async (db, { botId = '' }) => botAsNoteOwner((await requireBot(db, botId)).id)),
];
