/** Arrivals and reading, for one page or for several together. */
import { sum } from '@/lib/common/lists';
import type { PageFigures } from '@/lib/sites/model/page-order';
import { readingOf, totalOf } from '@/lib/sites/model/reading';
import { isPagesFilter, type Filter } from '@/lib/sites/model/scope';
import { readArrivals, readPageReading } from '@/lib/sites/store/page-figures';
import { pagesCondition } from '@/lib/sites/store/page-sets';
import type { Period } from '@/lib/sites/store/period';

type FiguresOf = (listedHashes: readonly number[]) => Omit<PageFigures, 'views'>;

/** Null where they are not known: an import has no sources by page, and a source is never crossed with a browser. */
async function arrivalsByPage(
  period: Period,
  filter: Filter | undefined,
  condition: string,
): Promise<Map<number, number> | null> {
  const isAllImported = period.days.length > 0 && period.days.every(({ imported }) => imported);
  if (isAllImported || filter?.kind === 'browser' || filter?.kind === 'os') return null;
  return readArrivals(period, condition, filter?.kind === 'source' ? filter.codes : undefined);
}

/** Reads the figures of the pages with `hashes`, merged addresses included, or else of all that the filter takes. */
export async function readFigures(
  period: Period,
  filter: Filter | undefined,
  hashes?: readonly number[],
): Promise<FiguresOf> {
  const filtered = isPagesFilter(filter) ? filter : undefined;
  const condition = pagesCondition(hashes ? { hashes } : filtered);
  const [arrivals, reading] = await Promise.all([
    arrivalsByPage(period, filter, condition),
    // A reading message tells no source, browser or system.
    filter && !filtered ? null : readPageReading(period, condition),
  ]);
  return (pages) => ({
    arrivals: arrivals && sum(pages, (hash) => arrivals.get(hash) ?? 0),
    reading: readingOf(totalOf(pages.flatMap((hash) => reading?.get(hash) ?? []))),
  });
}
