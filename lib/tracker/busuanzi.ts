/** The two globals of busuanzi's script, which themes call to refresh their counters. They count no view. */
import { fillCounters, whenCounted } from './counters';
import { warn } from './warn';

type BusuanziCounts = Record<string, number | string>;

const NAMES = ['site_pv', 'page_pv', 'site_uv'];

function displayContainers(display: string): void {
  for (const name of NAMES) {
    const container = document.getElementById(`busuanzi_container_${name}`);
    if (container) container.style.display = display;
  }
}

const bszCaller = {
  fetch(_url: string, callback?: (counts: BusuanziCounts) => void): void {
    whenCounted(({ sitePv, siteUv, pagePv }) => callback?.({ site_pv: sitePv, site_uv: siteUv, page_pv: pagePv }));
  },
};

const bszTag = {
  bszs: NAMES,
  texts(counts: BusuanziCounts): void {
    // First, so that a number which the theme has changed is taken for its change, and stays.
    fillCounters();
    for (const name of NAMES) {
      const counter = document.getElementById(`busuanzi_value_${name}`);
      if (counter) counter.textContent = String(counts[name]);
    }
  },
  shows: (): void => displayContainers('inline'),
  hides: (): void => displayContainers('none'),
};

/** A page that still has busuanzi's own script keeps its globals. */
function offer(caller: object, tag: object): void {
  const globals = window as { bszCaller?: object; bszTag?: object };
  globals.bszCaller ??= caller;
  globals.bszTag ??= tag;
}

export function standInForBusuanzi(): void {
  offer(bszCaller, bszTag);
}

/** Where counters are off, a theme's calls must still not throw, which would stop the rest of its script. */
export function turnAwayBusuanziCalls(): void {
  const explain = (): void => warn('counters are off for this site');
  offer({ fetch: explain }, { texts: explain, shows: explain, hides: explain });
}
