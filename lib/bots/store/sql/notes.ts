import type { NoteOwner } from '@/lib/db/notes';
import { lockBotRecord } from './lock';

export function botAsNoteOwner(botId: string): NoteOwner {
  return { table: 'BotChartNote', column: 'botId', key: botId, lock: (sql) => lockBotRecord(sql, botId) };
}
