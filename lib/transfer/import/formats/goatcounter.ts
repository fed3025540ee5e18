import { readFlag } from '@/lib/transfer/import/counts';
import { rowRefusal } from '@/lib/transfer/import/row-refusals';
import { cellAt, findColumn } from '@/lib/transfer/import/table';
import { datedRowReader } from './dated-rows';
import type { FileFormat } from './format';

const LATEST_VERSION = 2;

/** A row for each hit. The format's version is written before the first column's name: `2Path`. */
export const goatcounter: FileFormat = (table) => {
  const at = (name: string): number | undefined => findColumn(table, [name]);
  const path = table.keys.findIndex((key) => /^\d+path$/.test(key) || (key === 'path' && at('firstvisit')));
  const time = at('date');
  if (path < 0 || time === undefined) return undefined;
  const version = parseInt(table.keys[path] ?? '');
  if (version > LATEST_VERSION) {
    throw rowRefusal('newerGoatcounter', table, table.header, path);
  }
  const [event, bot, session, first] = [at('event'), at('bot'), at('session'), at('firstvisit')];
  const [referrer, browser] = [at('referrer'), at('browser')];
  // The first version has the whole user agent under Browser.
  const system = version === 1 ? browser : at('system');

  return {
    kind: 'goatcounter',
    table,
    columns: [time, path, event, bot, session, first, referrer, browser, system],
    read: datedRowReader(table, time, 'dayOfHit', (row, day, sums) => {
      if (readFlag(table, row, bot)) return sums.skip('bot');
      if (readFlag(table, row, event)) return sums.skip('event');
      // With sessions turned off, the id is empty or all zeros.
      const id = cellAt(row, session);
      sums.addHit(day, cellAt(row, path), /[^0-]/.test(id) ? id : readFlag(table, row, first));
      if (referrer !== undefined) sums.addFacet(day, 'source', [cellAt(row, referrer)], 1);
      if (browser !== undefined) sums.addFacet(day, 'browser', [cellAt(row, browser)], 1);
      if (system !== undefined) sums.addFacet(day, 'os', [cellAt(row, system)], 1);
    }),
  };
};
