/** Fills the page's counter elements: Footfall's own, and those that themes made for busuanzi, Vercount and Jekit. */
import { MAX_LISTED_PAGES, type CountName, type Counts } from '@/lib/protocol/counts';
import { hashPage } from '@/lib/protocol/page';
import { api } from './page-api';
import { request } from './server';
import { pageAt } from './site';

const COUNTER_SELECTOR = '[data-footfall-count],[id^=busuanzi],[id^=vercount],[class*=jk-]';
/** The end of a theme's id or class, such as `busuanzi_container_site_pv` or `jk-page-uv-today`. */
const THEME_NAME = /(container_)?(site|page).(pv|uv)(-today)?( |$)/;

/** The latest counts of each page. Undefined for one that has been asked about and has none yet. */
export const knownCounts = new Map<string, Counts | undefined>();

/** Each counter's text when it was first found. */
const placeholders = new WeakMap<Element, string>();
/** The text that each counter was last given. */
const writtenTexts = new WeakMap<Element, string>();

/** Asks for the counts of pages without counting a view. */
export async function lookUpCounts(pages: string[]): Promise<void> {
  const reply = await request(`counts?hashes=${pages.map(hashPage).join(',')}`);
  pages.forEach((page, index) => {
    // A report's reply is fresher, as it includes this view.
    if (!knownCounts.get(page)) knownCounts.set(page, reply.rows?.[index]);
  });
  fillCounters();
}

function writeCount(element: Element, count: number | undefined): void {
  const current = element.textContent;
  const placeholder = placeholders.get(element) ?? current;
  placeholders.set(element, placeholder);
  const text = String(count ?? placeholder);
  // Some themes add an offset to the number or reformat it. Writing it again would undo that, or loop with them.
  const isRewrittenByTheme = text === writtenTexts.get(element) && current !== placeholder;
  if (text === current || isRewrittenByTheme) return;
  writtenTexts.set(element, text);
  element.textContent = text;
}

function fillCounter(element: HTMLElement, counts: Counts | undefined): void {
  const [, container, scope, kind, today] = `${element.id} ${element.className}`.match(THEME_NAME) ?? [];
  if (container) {
    // Themes hide the text around a counter until there is a number to show.
    if (counts) element.style.display = 'inline';
    return;
  }
  let name = element.dataset.footfallCount;
  if (!name && scope) name = scope + (kind === 'pv' ? 'Pv' : 'Uv') + (today ? 'Today' : '');
  if (name) writeCount(element, counts?.[name as CountName]);
}

function announceCounts(counts: Counts | undefined): void {
  if (api.counts === counts) return;
  api.counts = counts;
  dispatchEvent(new CustomEvent('footfall:counts', { detail: counts }));
}

/** Safe to call at any time. Counters show their placeholder while their page has no counts. */
export function fillCounters(): void {
  const shownPage = pageAt(location);
  const pagesToLookUp: string[] = [];
  for (const element of document.querySelectorAll<HTMLElement>(COUNTER_SELECTOR)) {
    try {
      const listedPath = element.dataset.footfallPath;
      const page = listedPath ? pageAt(new URL(listedPath, location.href)) : shownPage;
      if (listedPath && !knownCounts.has(page) && pagesToLookUp.length < MAX_LISTED_PAGES) {
        knownCounts.set(page, undefined);
        pagesToLookUp.push(page);
      }
      fillCounter(element, knownCounts.get(page));
    } catch {
      // A path that is no address: the element keeps its placeholder.
    }
  }
  if (pagesToLookUp.length > 0) void lookUpCounts(pagesToLookUp);
  announceCounts(knownCounts.get(shownPage));
}

/** Routers and pjax bring new counter elements at any time. */
export function watchCounters(): void {
  new MutationObserver(fillCounters).observe(document, { childList: true, subtree: true });
}
