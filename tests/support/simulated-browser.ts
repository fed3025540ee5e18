/**
 * Just enough of a browser to run the script that Footfall serves, thousands of times in a test. Its requests go to a
 * real `openApp()`. Timers run when a test lets a page settle, so nothing waits.
 */
import { BrowserStorage } from '@/lib/demo/browser-storage';
import type { App } from './app';
import { BROWSER_USER_AGENT } from './reports';

interface Sent {
  route: string;
  /** Text as it is, and bytes in hex. */
  body: string;
}

interface Navigation {
  referrer?: string;
  type?: 'navigate' | 'reload' | 'back_forward';
  status?: number;
}

export interface Website {
  app: App;
  id: string;
  domain: string;
  /** The time in the browsers. */
  now(): number;
  /** What runs on each page. Set it to stand for a cached script. */
  script: string;
}

type Listener = (event: object) => void;

const compiled = new Map<string, (window: object) => void>();

function run(script: string, window: object) {
  if (!compiled.has(script)) compiled.set(script, new Function('window', `with (window) { ${script} }`) as never);
  compiled.get(script)!(window);
}

export async function scriptFor(app: App, id: string) {
  return (await app.fetch(`/s/${id}/t.js`)).text();
}

export class SimulatedBrowser {
  readonly sent: Sent[] = [];
  readonly warnings: string[] = [];
  /** Each origin has its own. */
  private readonly storages = new Map<string, BrowserStorage>();
  private readonly pending = new Set<Promise<unknown>>();
  /** Merely naming `localStorage` then throws. */
  blocksStorage = false;

  constructor(private readonly site: Website) {}

  storage(host = this.site.domain) {
    if (!this.storages.has(host)) this.storages.set(host, new BrowserStorage());
    return this.storages.get(host)!;
  }

  clearStorage() {
    this.storages.clear();
  }

  /** Resolves once every request is answered, those that follow from an answer too. */
  async idle() {
    do {
      await Promise.all(this.pending);
      await new Promise(setImmediate);
    } while (this.pending.size);
  }

  private fetch(origin: string, url: string | URL, { method, body }: { method?: string; body?: string | Uint8Array }) {
    const { pathname, search } = new URL(url);
    const text = typeof body === 'string' ? body : Buffer.from(body ?? []).toString('hex');
    this.sent.push({ route: pathname.split('/').pop()!, body: text });
    const init = { method: method ?? 'GET', body, headers: { origin, 'user-agent': BROWSER_USER_AGENT } };
    const answered = this.site.app.fetch(pathname + search, init as RequestInit).then(async (response) => {
      const reply = await response.json();
      this.pending.delete(answered);
      return { ok: response.ok, status: response.status, headers: response.headers, json: async () => reply };
    });
    this.pending.add(answered);
    return answered;
  }

  /** A tab whose script has run, and whose page is still loading. `address` may be a path. */
  start(address: string, { referrer = '', type = 'navigate', status = 200 }: Navigation = {}) {
    const { site } = this;
    const location = new URL(address, `https://${site.domain}`);
    const timing = { type, responseStatus: status, responseStart: 120, loadEventStart: 0 };
    const listeners: [string, Listener][] = [];
    const timers: (() => void)[] = [];
    const addEventListener = (name: string, listener: Listener) => void listeners.push([name, listener]);
    const move = (_state: unknown, _title: string, to: string) => void (location.href = new URL(to, location).href);
    const localStorage = () => {
      if (this.blocksStorage) throw new DOMException('Access is denied.', 'SecurityError');
      return this.storage(location.host);
    };
    const window = {
      location,
      history: { length: 1, pushState: move, replaceState: move },
      navigator: { userAgent: BROWSER_USER_AGENT, maxTouchPoints: 0, language: 'en' },
      performance: { getEntriesByType: () => [timing] },
      document: {
        referrer,
        currentScript: { src: `http://footfall.test/s/${site.id}/t.js` },
        addEventListener,
        querySelector: () => null,
        querySelectorAll: () => [],
      },
      get localStorage() {
        return localStorage();
      },
      Date: class extends Date {
        constructor(time = site.now()) {
          super(time);
        }
        static now = site.now;
      },
      MutationObserver: class {
        observe() {}
      },
      console: { warn: (text: string) => this.warnings.push(text) },
      fetch: (url: string, init = {}) => this.fetch(location.origin, url, init),
      addEventListener,
      removeEventListener() {},
      dispatchEvent() {},
      setTimeout: (callback: () => void) => timers.push(callback),
      setInterval() {},
      footfall: undefined as unknown as { event(name: string, properties?: unknown): void },
    };
    run(site.script, window);

    const emit = (name: string, event = {}) => {
      for (const [heard, listener] of listeners) if (heard === name) listener(event);
    };
    const settle = async () => {
      for (const timer of timers.splice(0)) timer();
      await this.idle();
    };
    return {
      location,
      load() {
        timing.loadEventStart = 800;
        emit('pageshow', { persisted: false });
        return settle();
      },
      route(path: string) {
        window.history.pushState(null, '', path);
        return settle();
      },
      /** A return from the back/forward cache. */
      restore() {
        emit('pageshow', { persisted: true });
        return settle();
      },
      leave() {
        emit('pagehide');
        return settle();
      },
      event: (name: string, properties?: unknown) => {
        window.footfall.event(name, properties);
        return this.idle();
      },
    };
  }

  /** A tab whose page has loaded and been reported. */
  async open(address: string, navigation?: Navigation) {
    const tab = this.start(address, navigation);
    await tab.load();
    return tab;
  }
}

export type SimulatedTab = ReturnType<SimulatedBrowser['start']>;
