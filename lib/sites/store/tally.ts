/** Views are summed in memory into the rows that they add to, by the declarations in model/counters.ts. */
import { entryOf } from '@/lib/common/lists';
import type { Addition, CounterTable, SqlTransaction } from '@/lib/db/database';
import { addToBin, binOf, type Histograms } from '@/lib/sites/model/bins';
import { COUNTERS, FACETS, WHOLE_SITE, type Counter, type Facet, type PageView } from '@/lib/sites/model/counters';
import { histogramAdditions } from './facets';
import { addToMinute, minuteAdditions } from './minutes';

const ALL_FACETS: Facet[] = Object.values(FACETS);
const ALL_COUNTERS: Counter[] = Object.values(COUNTERS);

/** Made once, as the database keeps a prepared statement for each. */
const TABLES = new Map(
  ALL_COUNTERS.map((counter): [Counter, CounterTable] => [
    counter,
    { name: counter.table, keys: ['siteKey', ...counter.keys], counts: Object.keys(counter.counts) },
  ]),
);

/** One counter's sums. */
class CounterSums {
  private readonly rows = new Map<string, { keys: number[]; counts: number[] }>();
  private readonly amounts: Counter['counts'][string][];

  constructor(private readonly counter: Counter) {
    this.amounts = Object.values(counter.counts);
  }

  add(view: PageView): void {
    const keys = this.counter.keys.map((key) => view[key]);
    if (!keys.every((key) => key !== null)) return;
    const row = entryOf(this.rows, keys.join(), () => ({ keys, counts: [] }));
    row.counts = this.amounts.map((amountOf, index) => (row.counts[index] ?? 0) + Number(amountOf(view)));
  }

  additionFor(siteKey: number): Addition {
    const rows = Array.from(this.rows.values(), ({ keys, counts }) => [siteKey, ...keys, ...counts]);
    return { table: TABLES.get(this.counter) as CounterTable, rows };
  }
}

/** The sums of one site's views. */
export class Tally {
  private readonly sums = ALL_COUNTERS.map((counter) => new CounterSums(counter));
  private readonly histograms = new Map<number, Histograms>();
  private minutes = new Map<number, Histograms>();
  views = 0;
  firstDay = Infinity;

  constructor(readonly siteKey: number) {}

  add(view: PageView): void {
    this.views++;
    this.firstDay = Math.min(this.firstDay, view.day);
    for (const sums of this.sums) sums.add(view);
    const histograms = entryOf(this.histograms, view.day, (): Histograms => new Map());
    for (const { id, codeOf, byPage } of ALL_FACETS) {
      const code = codeOf(view);
      if (code === null) continue;
      addToBin(histograms, WHOLE_SITE, binOf(id, code), 1);
      if (byPage) addToBin(histograms, view.hash, binOf(id, code), 1);
    }
    if (view.minute !== null) addToMinute(this.minutes, view.minute, view);
  }

  /** Takes a day's histograms out of the tally, for the backlog. */
  takeHistograms(day: number): Histograms {
    const histograms = this.histograms.get(day) ?? new Map();
    this.histograms.delete(day);
    return histograms;
  }

  /** The same for the pages and sources of each minute. */
  takeMinutes(): Map<number, Histograms> {
    const { minutes } = this;
    this.minutes = new Map();
    return minutes;
  }

  additions(): Addition[] {
    const counters = this.sums.map((sums) => sums.additionFor(this.siteKey));
    return [
      ...counters,
      ...histogramAdditions(this.siteKey, this.histograms),
      ...minuteAdditions(this.siteKey, this.minutes),
    ];
  }
}

/** The sites must be locked. */
export async function writeTallies(sql: SqlTransaction, tallies: readonly Tally[]): Promise<void> {
  const byTable = new Map<CounterTable, Addition['rows'][]>();
  for (const { table, rows } of tallies.flatMap((tally) => tally.additions()))
    entryOf(byTable, table, () => []).push(rows);
  await sql.addAll(Array.from(byTable, ([table, rows]) => ({ table, rows: rows.flat() })));
}

export async function noteFirstDay(sql: SqlTransaction, { siteKey, firstDay }: Tally): Promise<void> {
  await sql.run(
    'UPDATE "SiteTotal" SET "firstDay" = ? WHERE "siteKey" = ? AND ("firstDay" IS NULL OR "firstDay" > ?)',
    [firstDay, siteKey, firstDay],
  );
}
