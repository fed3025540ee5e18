import { botAsNoteOwner } from '@/lib/bots/store/sql/notes';
import type { DayRange } from '@/lib/common/calendar';
import type { Note } from '@/lib/common/notes';
import type { SqlReader } from '@/lib/db/database';
import { readNotes } from '@/lib/db/notes';

export function botNotes(db: SqlReader, botId: string, range: DayRange): Promise<Note[]> {
  return readNotes(db, botAsNoteOwner(botId), range);
}
