/** Adds tallies to the tables, by the declarations in model/counters.ts. Nothing else writes views, reading or vitals. */
import { entryOf } from '@/lib/common/lists';
import type { Addition, CounterRow, CounterTable, SqlTransaction } from '@/lib/db/database';
import { addToBin, isFacetBin, kindOfBin, splitBin, type Histograms } from '@/lib/sites/model/bins';
import { COUNTERS, FACETS, WHOLE_SITE, type Counter, type ViewKind } from '@/lib/sites/model/counters';
import type { SlotTime, Tally } from '@/lib/sites/model/tally';
import { histogramAdditions } from './facets';
import { SOURCE_MINUTE } from './minutes';
import { readingAdditions } from './reading';

const ALL_COUNTERS: Counter[] = Object.values(COUNTERS);

/** Made once, as the database keeps a prepared statement for each. */
const TABLES = new Map(
  ALL_COUNTERS.map((counter): [Counter, CounterTable] => [
    counter,
    { name: counter.table, keys: ['siteKey', ...counter.keys], counts: Object.keys(counter.counts) },
  ]),
);

/** A slot's views of one page, or of WHOLE_SITE. */
interface Views extends SlotTime {
  hash: number;
  kinds: [kind: ViewKind, count: number][];
}

function counterAddition(siteKey: number, counter: Counter, all: readonly Views[]): Addition {
  const isByPage = counter.keys.includes('hash');
  const columns = Object.values(counter.counts);
  const rows = new Map<string, number[]>();
  for (const views of all) {
    if (isByPage === (views.hash === WHOLE_SITE)) continue;
    const keys = counter.keys.map((key) => views[key]);
    if (!keys.every((key) => key !== null)) continue;
    const row = entryOf(rows, keys.join(), () => [siteKey, ...keys, ...columns.map(() => 0)]);
    columns.forEach((isCounted, column) => {
      for (const [kind, count] of views.kinds) if (isCounted(kind)) (row[1 + keys.length + column] as number) += count;
    });
  }
  return { table: TABLES.get(counter) as CounterTable, rows: [...rows.values()] };
}

function sourceMinuteRows({ siteKey, slots }: Tally): CounterRow[] {
  return slots.flatMap(({ minute, histograms }) =>
    [...(histograms.get(WHOLE_SITE) ?? [])].flatMap(([bin, count]) => {
      const { facetId, code } = splitBin(bin);
      return minute !== null && facetId === FACETS.source.id ? [[siteKey, minute, code, count]] : [];
    }),
  );
}

function additionsOf(tally: Tally): Addition[] {
  const views: Views[] = [];
  const facetDays = new Map<number, Histograms>();
  const readingDays = new Map<number, Histograms>();
  for (const { day, hour, minute, histograms } of tally.slots) {
    const facets = entryOf(facetDays, day, (): Histograms => new Map());
    const reading = entryOf(readingDays, day, (): Histograms => new Map());
    for (const [hash, bins] of histograms) {
      const kinds: Views['kinds'] = [];
      for (const [bin, count] of bins) {
        const kind = kindOfBin(bin);
        if (kind) kinds.push([kind, count]);
        else addToBin(isFacetBin(bin) ? facets : reading, hash, bin, count);
      }
      if (kinds.length) views.push({ day, hour, minute, hash, kinds });
    }
  }
  return [
    ...ALL_COUNTERS.map((counter) => counterAddition(tally.siteKey, counter, views)),
    ...histogramAdditions(tally.siteKey, facetDays),
    ...readingAdditions(tally.siteKey, readingDays),
    { table: SOURCE_MINUTE, rows: sourceMinuteRows(tally) },
  ];
}

async function noteFirstDay(sql: SqlTransaction, { siteKey, slots }: Tally): Promise<void> {
  const firstDay = slots.reduce((first, { day, hour }) => (hour === null ? first : Math.min(first, day)), Infinity);
  if (firstDay === Infinity) return;
  const text = 'UPDATE "SiteTotal" SET "firstDay" = ? WHERE "siteKey" = ? AND ("firstDay" IS NULL OR "firstDay" > ?)';
  await sql.run(text, [firstDay, siteKey, firstDay]);
}

/** The sites must be locked. All statements are made at once. */
export async function writeTallies(sql: SqlTransaction, tallies: readonly Tally[]): Promise<void> {
  const filled = tallies.filter(({ slots }) => slots.length);
  const byTable = new Map<CounterTable, Addition['rows'][]>();
  for (const { table, rows } of filled.flatMap(additionsOf)) entryOf(byTable, table, () => []).push(rows);
  await Promise.all([
    sql.addAll(Array.from(byTable, ([table, rows]) => ({ table, rows: rows.flat() }))),
    ...filled.map((tally) => noteFirstDay(sql, tally)),
  ]);
}
