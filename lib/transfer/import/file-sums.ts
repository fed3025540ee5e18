import { setImmediate as nextTurn } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import { addTo, entryOf } from '@/lib/common/lists';
import { bareHost } from '@/lib/protocol/match';
import { hashPage } from '@/lib/protocol/page';
import { binOf, splitBin } from '@/lib/sites/model/bins';
import { FACETS, WHOLE_SITE, type Dimension } from '@/lib/sites/model/counters';
import { typedPage } from '@/lib/sites/model/domains';
import { isStorablePage } from '@/lib/sites/model/page-name';
import type { Site } from '@/lib/sites/model/site';
import { fileRefusal } from '@/lib/transfer/files/file-refusals';
import { MAX_COUNT, MAX_TITLE_LENGTH } from '@/lib/transfer/limits';
import { PageSums, UNDATED } from '@/lib/transfer/store/page-sums';
import { browserCode, sourceCode, systemCode } from './foreign-names';
import { HeldMap } from './held-map';
import type { Note, SkipReason } from './summary';

interface FileDay {
  views: number;
  /** Null where the file does not say. */
  visitors: number | null;
}

interface Page {
  hash: number;
  /** Empty where it cannot be a name. */
  path: string;
}

function remembered<Value extends object | number>(compute: (text: string) => Value): (text: string) => Value {
  const cache = new LRUCache<string, Value>({
    maxSize: 2_000_000,
    sizeCalculation: (_, text) => 100 + text.length,
    memoMethod: compute,
  });
  return (text) => cache.memo(text);
}

/** What a file adds up to, by day, page, source, browser and system. */
export class FileSums {
  readonly pages = new PageSums();
  /** By page hash. Of several spellings of an address, the most viewed gives the title. */
  readonly titles = new HeldMap<number, { title: string; views: number }>();
  readonly notes = new Set<Note>();
  readonly skipped = new Map<SkipReason, number>();
  private readonly siteDays = new Map<number, FileDay>();
  private readonly pageDays = new Set<number>();
  /** By day, then by bin. */
  private readonly facets = new Map<number, Map<number, number>>();
  private readonly totals = new Map<string, number>();
  private readonly ownHosts: string[];
  private readonly pageAt: (address: string) => Page;
  private readonly codeOf: Record<Dimension, (text: string) => number>;

  constructor(site: Site) {
    this.ownHosts = [site.domain, ...site.aliases].map(bareHost);
    this.pageAt = remembered((address) => {
      const path = typedPage(address, site);
      if (address.includes('\uFFFD')) this.notes.add('brokenText');
      return { hash: hashPage(path), path: isStorablePage(path) ? path : '' };
    });
    this.codeOf = {
      source: remembered((text) => {
        const [referrer = '', label = ''] = text.normalize('NFKC').split('\n');
        return sourceCode(referrer, label, this.ownHosts);
      }),
      browser: remembered((name) => browserCode(name.normalize('NFKC'))),
      os: remembered((name) => systemCode(name.normalize('NFKC'))),
    };
  }

  private checkSum(name: string, count: number): void {
    const sum = (this.totals.get(name) ?? 0) + count;
    if (sum > MAX_COUNT) throw fileRefusal('sumTooLarge', { max: MAX_COUNT });
    this.totals.set(name, sum);
  }

  skip(reason: SkipReason, rows = 1): void {
    addTo(this.skipped, reason, rows);
  }

  /** A row about the whole site. Rows of one day may share visitors, so only their views are added. */
  addDay(day: number, views: number, visitors: number | null): void {
    this.checkSum('views', views);
    this.checkSum('visitors', visitors ?? 0);
    const known = this.siteDays.get(day);
    if (!known) return void this.siteDays.set(day, { views, visitors });
    this.notes.add('repeatedDays');
    known.views += views;
    if (visitors !== null) known.visitors = Math.max(known.visitors ?? 0, visitors);
  }

  /** For a day whose views came in another table. */
  addVisitors(day: number, visitors: number): void {
    this.checkSum('visitors', visitors);
    const known = entryOf(this.siteDays, day, () => ({ views: this.pages.ofDay(day).views, visitors: null }));
    if (visitors && !known.views) this.notes.add('missingViews');
    known.visitors = Math.max(known.visitors ?? 0, visitors);
  }

  addTitle(address: string, text: string, views: number): void {
    const { hash, path } = this.pageAt(address);
    const oneLine = text.replace(/[\s\p{Cc}\p{Cs}]+/gu, ' ').trim();
    const title = [...oneLine].slice(0, MAX_TITLE_LENGTH).join('');
    const isBest = views > (this.titles.get(hash)?.views ?? -1);
    if (path && title && isBest) this.titles.set(hash, { title, views }, title);
  }

  addPage(day: number | null, address: string, views: number, visitors: number): void {
    this.checkSum('page views', views);
    this.checkSum('page visitors', visitors);
    const { hash, path } = this.pageAt(address);
    this.pages.add(day ?? UNDATED, hash, views, visitors);
    this.pages.name(hash, path, views);
    if (day !== null) this.pageDays.add(day);
  }

  /** One view, perhaps of no known page. `visitor` is a session id; where the log has none, whether the view was a first one. */
  addHit(day: number, address: string | null, visitor: string | boolean): void {
    const counts = entryOf(this.siteDays, day, () => ({ views: 0, visitors: null }));
    counts.views++;
    if (typeof visitor === 'boolean') {
      if (address !== null) this.addPage(day, address, 1, Number(visitor));
      return;
    }
    const standIn = this.pages.visitorOf(visitor);
    const isNewOnPage = address === null || this.pages.isFirstVisit(day, standIn, this.pageAt(address).hash);
    if (isNewOnPage && this.pages.isFirstVisit(day, standIn, WHOLE_SITE)) counts.visitors = (counts.visitors ?? 0) + 1;
    if (address !== null) this.addPage(day, address, 1, Number(isNewOnPage));
  }

  /** `names` is a browser, a system, or a referrer and the other counter's label for it. */
  addFacet(day: number, dimension: Dimension, names: readonly string[], views: number): void {
    this.checkSum(`views by ${dimension}`, views);
    const bin = binOf(FACETS[dimension].id, this.codeOf[dimension](names.join('\n')));
    addTo(
      entryOf(this.facets, day, () => new Map<number, number>()),
      bin,
      views,
    );
  }

  *facetRows(): Generator<[facet: number, day: number, code: number, count: number]> {
    for (const [day, counts] of this.facets) {
      for (const [bin, count] of counts) {
        const { facetId, code } = splitBin(bin);
        if (count) yield [facetId, day, code, count];
      }
    }
  }

  /**
   * Every day in order. What the file does not say of a whole day is taken from its pages. With `siteRowsMayBePartial`
   * a day also has at least its pages' views: in a sheet, a row without a path may be only the rest.
   */
  async days(siteRowsMayBePartial: boolean): Promise<[day: number, views: number, visitors: number][]> {
    const rows: [number, number, number][] = [];
    for (const day of [...new Set([...this.siteDays.keys(), ...this.pageDays])].sort((a, b) => a - b)) {
      const site = this.siteDays.get(day);
      const pages = this.pages.ofDay(day);
      if (site?.visitors == null && pages.visitors > 0) this.notes.add('visitorsFromPages');
      const views = site && !siteRowsMayBePartial ? site.views : Math.max(site?.views ?? 0, pages.views);
      rows.push([day, views, site?.visitors ?? pages.visitors]);
      await nextTurn();
    }
    return rows;
  }
}
