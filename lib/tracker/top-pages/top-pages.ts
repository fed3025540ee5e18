/** Fills `<ol data-footfall-top="10">` with links to the site's most viewed pages. */
import type { Tracker } from '@/lib/tracker/part';

interface TopPage {
  path: string;
  title: string;
  views: number;
  href?: string;
}

function itemOf({ path, title, views, href = path }: TopPage): HTMLElement {
  const item = document.createElement('li');
  const link = document.createElement('a');
  link.href = href;
  link.textContent = title;
  item.dataset.footfallViews = String(views);
  item.append(link);
  return item;
}

export function topPages({ request, onPage }: Tracker): void {
  /** By route. Each is asked for once a page load, and is empty until its answer comes. */
  const answers = new Map<string, TopPage[]>();
  const filled = new WeakMap<Element, { route: string; firstItem?: Element }>();
  const failedRoutes: string[] = [];

  async function ask(route: string): Promise<void> {
    answers.set(route, []);
    const { rows } = (await request(route)) as { rows?: TopPage[] };
    if (rows) answers.set(route, rows);
    else failedRoutes.push(route);
    fillLists();
  }

  function fillList(list: HTMLElement): void {
    const { footfallTop: limit, footfallDays: days } = list.dataset;
    const route = `top?${new URLSearchParams({ ...(limit && { limit }), ...(days && { days }) })}`;
    if (!answers.has(route)) void ask(route);
    const rows = answers.get(route);
    const last = filled.get(list);
    // A router may put the page's own markup back into the same element.
    if (!rows?.length || (last?.route === route && last.firstItem?.parentNode === list)) return;
    const items = rows.map(itemOf);
    filled.set(list, { route, firstItem: items[0] });
    list.textContent = '';
    list.append(...items);
  }

  function fillLists(): void {
    document.querySelectorAll<HTMLElement>('[data-footfall-top]').forEach(fillList);
  }

  new MutationObserver(fillLists).observe(document, {
    childList: true,
    subtree: true,
    attributeFilter: ['data-footfall-top', 'data-footfall-days'],
  });
  onPage(() => {
    for (const route of failedRoutes.splice(0)) answers.delete(route);
    fillLists();
  });
}
