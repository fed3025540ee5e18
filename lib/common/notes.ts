/** What people write beside a day on the charts of a site or a bot. */
import { z } from 'zod';
import { MAX_NOTE_LENGTH } from './note-limits';

/** Controls and direction overrides could garble a list or a terminal, and half a surrogate pair cannot be stored. */
function asOneLine(text: string): string {
  return text.replace(/[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]+/gu, ' ').trim();
}

export const noteText = z.string().overwrite(asOneLine).min(1).max(MAX_NOTE_LENGTH);

export const note = z.object({
  id: z.string(),
  date: z.string().describe('YYYY-MM-DD, in the time zone of the site or bot'),
  text: z.string(),
});
export type Note = z.output<typeof note>;
