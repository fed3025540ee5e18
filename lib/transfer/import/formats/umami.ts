import { fileRefusal } from '@/lib/transfer/files/file-refusals';
import { hasCountColumn } from '@/lib/transfer/import/column-names';
import { readCount } from '@/lib/transfer/import/counts';
import { rowRefusal } from '@/lib/transfer/import/row-refusals';
import { cellAt, findColumn } from '@/lib/transfer/import/table';
import { umamiCommand } from '@/lib/transfer/import/umami-command';
import { datedRowReader } from './dated-rows';
import type { FileFormat } from './format';

const PAGE_VIEW = 1;

/** Umami keeps the query apart, and a fragment with the path. */
function addressOf(path: string, query: string): string {
  return query ? path.replace(/#|$/, (mark) => `?${query.replace(/^\?/, '')}${mark}`) : path;
}

/** `website_event.csv`: a row for each view or event, from Umami Cloud or from `umamiCommand`. */
export const umami: FileFormat = (table) => {
  if (table.keys[0] === 'x' && table.keys[1] === 'y') {
    throw fileRefusal('umamiSummary', { file: table.member.name, command: umamiCommand() });
  }
  const at = (name: string): number | undefined => findColumn(table, [name]);
  const [time, path, session, type] = [at('createdat'), at('urlpath'), at('sessionid'), at('eventtype')];
  if (time === undefined || path === undefined) return undefined;
  // A query that groups Umami's events keeps their headings, and each of its rows is many views.
  if (session === undefined && hasCountColumn(table)) return undefined;
  // event_data.csv repeats an event once for each of its properties.
  if (at('datakey') !== undefined) return 'unused';
  const [query, referrer, campaign] = [at('urlquery'), at('referrerdomain'), at('utmsource')];
  const [browser, system, website] = [at('browser'), at('os'), at('websiteid')];
  let firstWebsite: string | undefined;

  return {
    kind: 'umami',
    table,
    columns: [time, type, session, path, query, referrer, campaign, browser, system],
    read: datedRowReader(table, time, 'dayOfHit', (row, day, sums) => {
      if ((readCount(table, row, type) ?? PAGE_VIEW) !== PAGE_VIEW) return sums.skip('event');
      const websiteId = cellAt(row, website).toLowerCase();
      if (websiteId && websiteId !== (firstWebsite ??= websiteId)) {
        throw rowRefusal('secondSite', table, row, website ?? null, { command: umamiCommand('WEBSITE-ID') });
      }
      sums.addHit(day, addressOf(cellAt(row, path), cellAt(row, query)), cellAt(row, session) || false);
      if (referrer !== undefined) sums.addFacet(day, 'source', [cellAt(row, referrer), cellAt(row, campaign)], 1);
      if (browser !== undefined) sums.addFacet(day, 'browser', [cellAt(row, browser)], 1);
      if (system !== undefined) sums.addFacet(day, 'os', [cellAt(row, system)], 1);
    }),
  };
};
