import { notFound } from '@/lib/common/errors';
import type { NoteOwner } from '@/lib/db/notes';

export function botAsNoteOwner(botId: string): NoteOwner {
  return {
    table: 'BotChartNote',
    column: 'botId',
    key: botId,
    async lock(sql) {
      // Not `lockBot`: a new revision says that the counts have changed.
      if (!(await sql.run('UPDATE "Bot" SET "revision" = "revision" WHERE "id" = ?', [botId]))) throw notFound('bot');
    },
  };
}
