/** Fills the page's counter elements: Footfall's own, and those that themes made for busuanzi, Vercount and Jekit. */
import { MAX_LISTED_PAGES, type CountName, type Counts } from '@/lib/protocol/counts';
import { hashPage } from '@/lib/protocol/page';
import { api } from './page-api';
import { pageAt } from './page-at';
import { request } from './server';

const CANDIDATES = '[data-footfall-count],[id^=busuanzi],[id^=vercount],[class*=jk-]';

/** The two fields hold the element's placeholder and the text that it was last given. */
type Counter = HTMLElement & { placeholderText?: string; givenText?: string };

/** The latest counts of each page. Null for one that has been asked about and has none yet. */
export const knownCounts: Record<string, Counts | null | undefined> = {};

/** Asks for the counts of pages without counting a view. */
export const lookUp = async (pages: string[]): Promise<void> => {
  const reply = await request('counts?hashes=' + pages.map(hashPage));
  // A report's reply is fresher, as it includes this view.
  pages.map((page, index) => (knownCounts[page] ||= reply.rows?.[index]));
  fillCounters();
};

function write(element: Counter, count: number | undefined): void {
  const current = element.textContent;
  const placeholder = (element.placeholderText ??= current);
  const text = '' + (count ?? placeholder);
  // Some themes add an offset to the number or reformat it. Writing it again would undo that, or loop with them.
  if (current !== text && (text !== element.givenText || current === placeholder)) {
    element.textContent = element.givenText = text;
  }
}

/** Safe to call at any time. Counters show their placeholder while the page in the address has no counts. */
export const fillCounters = (): void => {
  const shownPage = pageAt(location);
  const unknown: string[] = [];
  [...document.querySelectorAll<Counter>(CANDIDATES)].map((element) => {
    try {
      const footfallPath = element.dataset.footfallPath;
      const page = footfallPath ? pageAt(new URL(footfallPath, location as unknown as URL)) : shownPage;
      // Such as `busuanzi_container_site_pv` or `jk-page-uv-today`.
      const [, container, scope, kind, today] =
        (element.id + ' ' + element.className + ' ').match(/(container_)?(site|page).([pu])v(-today)? /) || [];
      const name = element.dataset.footfallCount || (kind && scope + kind.toUpperCase() + (today ? 'vToday' : 'v'));
      if (footfallPath && !(page in knownCounts) && unknown.length < MAX_LISTED_PAGES) {
        knownCounts[page] = null;
        unknown.push(page);
      }
      if (container) {
        if (knownCounts[page]) element.style.display = 'inline';
      } else if (name) write(element, knownCounts[page]?.[name as CountName]);
    } catch {
      // A path that is no address: the element keeps its placeholder.
    }
  });
  if (unknown.length) void lookUp(unknown);
  if (api.counts !== knownCounts[shownPage]) {
    dispatchEvent(new CustomEvent('footfall:counts', { detail: (api.counts = knownCounts[shownPage]) }));
  }
};
