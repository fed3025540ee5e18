/**
 * GoatCounter's JSON export: a zip of lists and of counts that refer to them. It counts visits, which are the first
 * view of a page in a session, and it is the only export of a site that does not keep single views.
 */
import { fileRefusal } from '@/lib/transfer/files/file-refusals';
import type { TextMember } from '@/lib/transfer/files/text-member';
import { readCount, readFlag } from '@/lib/transfer/import/counts';
import type { FileSums } from '@/lib/transfer/import/file-sums';
import { HeldMap } from '@/lib/transfer/import/held-map';
import { jsonLinesTable } from '@/lib/transfer/import/read-json';
import { rowRefusal } from '@/lib/transfer/import/row-refusals';
import { cellAt, type Row } from '@/lib/transfer/import/table';
import { datedRowReader } from './dated-rows';
import type { Reading } from './format';

const LATEST_VERSION = 1;
/** Where the fields of each kind of file are, as they are asked for below. */
const LIST = { id: 0, name: 1, event: 2 };
const STATS = { time: 0, path: 1, item: 2, count: 3 };

type List = HeldMap<string, { name: string; isEvent: boolean }>;

/** What its visits are split by, the file of counts, the file that they refer to, and their fields. */
const PARTS = [
  { dimension: 'source', stats: 'hit_stats', list: 'refs', name: 'ref', time: 'hour', item: 'ref_id' },
  { dimension: 'browser', stats: 'browser_stats', list: 'browsers', name: 'name', time: 'day', item: 'browser_id' },
  { dimension: 'os', stats: 'system_stats', list: 'systems', name: 'name', time: 'day', item: 'system_id' },
] as const;

function readingOfList(member: TextMember, field: string, list: List): Reading {
  const table = jsonLinesTable(member, ['id', field, 'event']);
  return {
    kind: 'goatcounter',
    table,
    columns: [LIST.id, LIST.name],
    async read(batches) {
      for await (const rows of batches) {
        for (const row of rows) {
          const [id, name] = [cellAt(row, LIST.id), cellAt(row, LIST.name)];
          list.set(id, { name, isEvent: readFlag(table, row, LIST.event) }, id + name);
        }
      }
    },
  };
}

function readingOfStats(member: TextMember, part: (typeof PARTS)[number], paths: List, items: List): Reading {
  const table = jsonLinesTable(member, [part.time, 'path_id', part.item, 'count']);
  const isMain = part.stats === 'hit_stats';
  const take = (row: Row, day: number, sums: FileSums): void => {
    const page = paths.get(cellAt(row, STATS.path));
    if (!page) throw rowRefusal('unknownPage', table, row, STATS.path);
    if (page.isEvent) return isMain ? sums.skip('event') : undefined;
    const visits = readCount(table, row, STATS.count) ?? 0;
    const item = items.get(cellAt(row, STATS.item));
    if (item) sums.addFacet(day, part.dimension, [item.name], visits);
    if (!isMain) return;
    sums.addPage(day, page.name, visits, visits);
    sums.notes.add('visitsAsViews');
  };
  return {
    kind: 'goatcounter',
    table,
    columns: Object.values(STATS),
    read: datedRowReader(table, STATS.time, 'dayOfHit', take),
  };
}

async function checkVersion(info: TextMember): Promise<void> {
  const version = /"export_version"\s*:\s*"(\d+)/.exec(await info.head())?.[1];
  if (Number(version) > LATEST_VERSION) throw fileRefusal('newerGoatcounterJson');
}

/** In the order in which they must be read. Undefined for any other upload. */
export async function goatcounterJson(members: readonly TextMember[]): Promise<Reading[] | undefined> {
  const named = (name: string): TextMember | undefined => members.find((member) => member.name.toLowerCase() === name);
  if (!named('hit_stats.jsonl') && !named('paths.jsonl')) return undefined;
  const [info, pathList] = [named('info.json'), named('paths.jsonl')];
  if (info) await checkVersion(info);
  if (!pathList || !named('hit_stats.jsonl')) throw fileRefusal('partOfExport');
  const paths: List = new HeldMap();
  const counts = PARTS.flatMap((part) => {
    const [stats, list] = [named(`${part.stats}.jsonl`), named(`${part.list}.jsonl`)];
    if (!stats) return [];
    const items: List = new HeldMap();
    return [...(list ? [readingOfList(list, part.name, items)] : []), readingOfStats(stats, part, paths, items)];
  });
  return [readingOfList(pathList, 'path', paths), ...counts];
}
