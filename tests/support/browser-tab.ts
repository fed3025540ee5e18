/** As much of Playwright's `Page` as every browser under test can do. */
export interface Tab {
  goto(url: string, options?: { waitUntil?: 'load' | 'domcontentloaded'; referer?: string }): Promise<unknown>;
  reload(): Promise<unknown>;
  evaluate(code: string): Promise<unknown>;
}

/** Its tabs share their storage. */
export interface TestBrowser {
  newTab(): Promise<Tab>;
  close(): Promise<void>;
}

/** Chromium, Firefox or WebKit. */
export interface Engine {
  /** With empty storage of its own. */
  openBrowser(onPageError: (error: string) => void): Promise<TestBrowser>;
  stop(): Promise<void>;
}
