/** One counter element: Footfall's own, or one that a theme made for busuanzi, Vercount or Jekit. */
import type { CountName, Counts } from '@/lib/protocol/counts';

export const COUNTER_SELECTOR = '[data-footfall-count],[id^=busuanzi],[id^=vercount],[class*=jk-]';
/** A theme's id or class, such as `busuanzi_container_site_pv`, `busuanzi_today_uv` or `jk-page-uv-today`. */
const THEME_NAME = /(?:busuanzi|vercount|jk).(?:value.|(container.))?(today.)?(site.|page.)?(pv|uv)(.today)?( |$)/;

/** Each counter's text when it was first found. */
const placeholders = new WeakMap<Element, string>();
/** The text that each counter was last given. */
const writtenTexts = new WeakMap<Element, string>();

function writeCount(element: Element, count: number | undefined, wasShownEarly: boolean): void {
  const current = element.textContent;
  const placeholder = placeholders.get(element) ?? current;
  placeholders.set(element, placeholder);
  const text = String(count ?? placeholder);
  const written = writtenTexts.get(element);
  // Some themes add an offset to the number or reformat it. Writing it again would undo that, or loop with them.
  const isRewrittenByTheme = current !== written && current !== placeholder;
  const isSameCount = text === written || (wasShownEarly && /\d/.test(current));
  if (text === current || (isRewrittenByTheme && isSameCount)) return;
  writtenTexts.set(element, text);
  element.textContent = text;
}

/** Says whether the element is a counter. `wasShownEarly` is for a page whose counts came before its report left. */
export function fillCounter(element: HTMLElement, counts: Counts | undefined, wasShownEarly: boolean): boolean {
  const [, container, todayBefore, scope, kind, todayAfter] =
    `${element.id} ${element.className}`.match(THEME_NAME) ?? [];
  let name = element.dataset.footfallCount;
  if (!name && (scope || todayBefore)) {
    name = (scope?.startsWith('page') ? 'page' : 'site') + (kind === 'pv' ? 'Pv' : 'Uv');
    if (todayBefore || todayAfter) name += 'Today';
  }
  if (!name) return false;
  if (!container) writeCount(element, counts?.[name as CountName], wasShownEarly);
  // Themes hide the text around a counter until there is a number to show.
  else if (counts) element.style.display = 'inline';
  return true;
}
