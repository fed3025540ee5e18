/**
 * Brings visible counters and page names in line with the imports in force. There may be a million pages, so this
 * follows the switch in short steps. Each run works everything out afresh, and is repeated if a crash cuts it off.
 */
import { setImmediate as nextTurn } from 'node:timers/promises';
import { sum } from '@/lib/common/lists';
import type { Database } from '@/lib/db/database';
import { writeStep } from '@/lib/db/steps';
import { namePages } from '@/lib/sites/names/page-names';
import {
  findOutdatedRevision,
  nextRevision,
  readSiteBaselines,
  writeImportedPages,
  writeImportedSite,
  type PageTotals,
} from '@/lib/sites/store/baselines';
import { readDaysInForce, scanDayPages, scanImportPaths, type DayInForce } from '@/lib/sites/store/imported-rows';
import { appliedImports, changeImport } from '@/lib/sites/store/imports';
import { copyImportTitles } from '@/lib/sites/store/titles';
import { PageSums, UNDATED } from '@/lib/transfer/store/page-sums';
import { hashSlices, importsWithTotals, isForSite, totalsInForce, withSummary, type Applied } from './totals-in-force';

async function sumDatedPages(db: Database, days: readonly DayInForce[], sums: PageSums): Promise<void> {
  for (const day of days) {
    for await (const pages of scanDayPages(db, day)) {
      for (const totals of pages) sums.add(UNDATED, ...totals);
      await nextTurn();
    }
  }
}

async function nameImportedPages(db: Database, { key, siteKey }: Applied): Promise<void> {
  for await (const paths of scanImportPaths(db, key)) await namePages(db, siteKey, paths);
  await copyImportTitles(db, siteKey, key);
  await db.transaction((sql) => changeImport(sql, key, { hasNamedPages: 1 }));
}

export async function recountBaseline(db: Database, siteKey: number): Promise<void> {
  const due = await findOutdatedRevision(db, siteKey);
  if (!due) return;
  const imports = (await appliedImports(db, siteKey)).map(withSummary);
  const days = await readDaysInForce(db, siteKey);
  const withTotals = importsWithTotals(imports, days);

  const site = { importedDays: sum(days, ({ views }) => views), importedTotals: 0, replacedTotals: 0 };
  const sums = new PageSums();
  try {
    await sumDatedPages(db, days, sums);
    for (const slice of await hashSlices(db, siteKey, imports)) {
      const totals = await totalsInForce(db, withTotals, slice);
      for (const { source, views } of totals) {
        if (isForSite(source)) site.importedTotals += views;
        if (source.isReplaced) site.replacedTotals += views;
      }
      const pages = {
        days: [...sums.undated(...slice)],
        totals: totals.map(({ hash, views, visitors }): PageTotals => [hash, views, visitors]),
      };
      const isWritten = await writeStep(db, (sql) => writeImportedPages(sql, due, slice, pages));
      // A later import or undo has raised the revision, and its own run takes over.
      if (!isWritten) return;
    }
  } finally {
    sums.close();
  }
  for (const applied of imports) if (!applied.hasNamedPages) await nameImportedPages(db, applied);
  const visitors = days.reduce((most, day) => Math.max(most, day.visitors), 0);
  await writeImportedSite(db, due, site, visitors);
}

/** A deleted page's imported total would otherwise leave the site's counter unannounced, with some later import. */
export async function recountWithoutDeletedPage(db: Database, siteKey: number): Promise<void> {
  if (!(await readSiteBaselines(db, siteKey)).views.importedTotals) return;
  await db.transaction((sql) => nextRevision(sql, siteKey));
  await recountBaseline(db, siteKey);
}
