import type { BrokenPages } from '@/lib/sites/model/conversions';
import { countOtherBrokenViews, readBrokenPages } from '@/lib/sites/store/conversions';
import type { LabelScope } from '@/lib/sites/store/labels';
import { coverageOf, readTimeline } from './coverage';
import { describePages } from './describe-pages';

/** The addresses that were not found, the most asked for first. */
export async function siteBrokenPages(scope: LabelScope, limit: number): Promise<BrokenPages> {
  const [found, otherPagesViews, timeline] = await Promise.all([
    readBrokenPages(scope, limit),
    countOtherBrokenViews(scope),
    readTimeline(scope),
  ]);
  const describe = await describePages(
    scope.db,
    scope.site,
    found.map(({ hash }) => hash),
  );
  return {
    rows: found.map(({ hash, views }) => ({ ...describe(hash), views })),
    totalRows: found[0]?.totalRows ?? 0,
    otherPagesViews,
    measured: coverageOf(timeline, 'brokenPages'),
  };
}
