/** These go by the declarations of model/counters.ts, so a new counter or facet is tested without being named. */
import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { monthOf, parseDay } from '@/lib/common/calendar';
import { currentTables } from '@/lib/db/tables';
import { countInBulk } from '@/lib/sites/intake/bulk';
import { viewOf } from '@/lib/sites/intake/view';
import { COUNTERS, FACETS, type Counter, type Facet, type PageView } from '@/lib/sites/model/counters';
import { rollUpSite } from '@/lib/sites/rollup/roll-up';
import { deletePage, deleteSite } from '@/lib/sites/store/deletion';
import { readHistogram, readPageHistogram } from '@/lib/sites/store/facets';
import { pageRowsSql, readPeriod } from '@/lib/sites/store/period';
import { DATABASES, openApp, type App } from '@/tests/support/app';
import { addSite } from '@/tests/support/site-traffic';

const NOW = Date.parse('2025-03-10T12:00:00Z');
const FIRST = Date.parse('2025-01-20T00:00:00Z');
/** February is whole and closed, so it is read from its roll-up. The days around it are not. */
const RANGE = { from: parseDay('2025-01-15')!, to: parseDay('2025-03-10')! };
const HASHES = [0, 7, 2 ** 32 - 1];

const upTo = (max: number) => fc.integer({ min: 0, max });
const REPORTS = fc.sample(
  fc.record({
    time: fc.integer({ min: FIRST, max: NOW }),
    report: fc.record({
      pageHash: fc.constantFrom(...HASHES),
      ...{ status: upTo(3), detail: upTo(3), source: upTo(5), browser: upTo(3), os: upTo(3) },
      ...{ timeToFirstByte: upTo(9), loadTime: upTo(9) },
    }),
  }),
  400,
);

const counters = Object.entries<Counter>(COUNTERS);
const facets = Object.entries<Facet>(FACETS);

/** The rows that the views should have made, summed the slow way. */
function expectedRows(views: PageView[], keys: Counter['keys'], counts: Counter['counts']) {
  const rows = new Map<string, Record<string, number>>();
  for (const view of views) {
    const id = keys.map((key) => view[key]).join();
    const row = rows.get(id) ?? Object.fromEntries(keys.map((key) => [key, view[key]!]));
    for (const [name, amountOf] of Object.entries(counts)) row[name] = (row[name] ?? 0) + Number(amountOf(view));
    rows.set(id, row);
  }
  return new Set(rows.values());
}

function expectedHistogram(views: PageView[], { codeOf }: Facet) {
  const codes = views.map(codeOf).filter((code) => code !== null);
  const sorted = [...new Set(codes)].sort((a, b) => a - b);
  return sorted.map((code) => ({ code, count: codes.filter((each) => each === code).length }));
}

test('no two facets share an id', () => {
  expect(new Set(facets.map(([, { id }]) => id)).size).toBe(facets.length);
});

test.each(counters)('the counter %s has its tables in the schema', (_name, { table, keys, counts, monthTable }) => {
  const tables = [
    [table, keys],
    [monthTable, ['month', 'hash']],
  ] as const;
  for (const [name, keyColumns] of tables.filter(([name]) => name)) {
    const found = currentTables().find((each) => each.name === name);
    expect(found?.primaryKey).toEqual(['siteKey', ...keyColumns]);
    expect(found?.columns.map((column) => column.name)).toEqual(expect.arrayContaining(Object.keys(counts)));
  }
});

describe.each(DATABASES)('what is declared, on %s', (database) => {
  let app: App;
  let counted: Awaited<ReturnType<typeof countedSite>>;

  async function countedSite() {
    const site = await addSite(app, { timeZone: 'Asia/Kolkata' });
    await countInBulk(app.db, site, REPORTS, 0);
    await rollUpSite(app.db, site, NOW);
    const period = await readPeriod({ db: app.db, site, range: RANGE });
    expect(period.rolledMonths).toContain(monthOf(parseDay('2025-02-01')!));
    return { site, period, views: REPORTS.map((timed) => viewOf(site, timed)) };
  }

  async function tablesWith(condition: string, column: string) {
    const found = [];
    for (const { name, primaryKey } of currentTables()) {
      if (!primaryKey.includes('siteKey') || !primaryKey.includes(column)) continue;
      if ((await app.db.query(`SELECT 1 FROM "${name}" WHERE ${condition}`)).length) found.push(name);
    }
    return found;
  }

  beforeAll(async () => {
    app = await openApp({ database });
    counted = await countedSite();
  });
  afterAll(() => app.close());

  test.each(counters)('the counter %s is added to', async (_name, { table, keys, counts }) => {
    const columns = [...keys, ...Object.keys(counts)].map((name) => `"${name}"`).join();
    const rows = await app.db.query(`SELECT ${columns} FROM "${table}" WHERE "siteKey" = ?`, [counted.site.key]);
    expect(new Set(rows)).toEqual(expectedRows(counted.views, keys, counts));
  });

  test.each(counters.filter(([, { monthTable }]) => monthTable))(
    'the counter %s is read from its months and days',
    async (_name, counter) => {
      const sums = Object.keys(counter.counts).map((name) => `SUM("${name}") AS "${name}"`);
      const rows = await app.db.query(
        `SELECT "hash", ${sums.join()} FROM (${pageRowsSql(counted.period, counter)}) AS "rows" GROUP BY "hash"`,
      );
      expect(new Set(rows)).toEqual(expectedRows(counted.views, ['hash'], counter.counts));
    },
  );

  test.each(facets)('the facet %s is read for the site, and for a page if it is kept by page', async (_name, facet) => {
    const { period, views } = counted;
    expect(await readHistogram(period, facet)).toEqual(expectedHistogram(views, facet));
    const ofPage = facet.byPage ? views.filter(({ hash }) => hash === 7) : [];
    expect(await readPageHistogram(period, facet, { hashes: [7] })).toEqual(expectedHistogram(ofPage, facet));
  });

  test('goes with its page, and with its site', async () => {
    const { site } = await countedSite();
    const ofPage = (hash: number) => tablesWith(`"siteKey" = ${site.key} AND "hash" = ${hash}`, 'hash');
    const byPage = counters.filter(([, { keys }]) => keys.includes('hash'));
    const before = await ofPage(7);
    expect(before).toEqual(
      expect.arrayContaining(byPage.flatMap(([, { table, monthTable }]) => [table, monthTable ?? table])),
    );

    await deletePage(app.db, site, 7);
    expect(await ofPage(7)).toEqual([]);
    expect(await ofPage(0)).toEqual(before);

    await deleteSite(app.db, site);
    expect(await tablesWith(`"siteKey" = ${site.key}`, 'siteKey')).toEqual([]);
  });
});
