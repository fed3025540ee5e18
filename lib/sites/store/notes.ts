import { notFound } from '@/lib/common/errors';
import type { NoteOwner } from '@/lib/db/notes';
import { lockSites } from './lock';

export function siteAsNoteOwner(siteKey: number): NoteOwner {
  return {
    table: 'SiteChartNote',
    column: 'siteKey',
    key: siteKey,
    async lock(sql) {
      if (!(await lockSites(sql, [siteKey])).size) throw notFound('site');
    },
  };
}
