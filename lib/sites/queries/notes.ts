import type { Note } from '@/lib/common/notes';
import { readNotes } from '@/lib/db/notes';
import type { Scope } from '@/lib/sites/model/scope';
import { siteAsNoteOwner } from '@/lib/sites/store/notes';
import { withoutHours } from './intervals';

/** The notes that a range's charts can show. One that has no hours draws a short range with the days before it. */
export function chartNotes({ db, site, range }: Pick<Scope, 'db' | 'site' | 'range'>): Promise<Note[]> {
  return readNotes(db, siteAsNoteOwner(site.key), withoutHours(range, 'hour').range);
}
