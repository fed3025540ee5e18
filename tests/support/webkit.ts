/** WebKitGTK's own browser through WebDriver, as Playwright drives only its own build of WebKit. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { findWebKitDriver, findXvfb, freePort } from '@/scripts/services';
import type { Engine, Tab, TestBrowser } from './browser-tab';

const PATIENTLY = { timeout: 60_000, intervals: [20] };

/** A screen in memory, as this browser has no headless mode. */
async function startDisplay() {
  const xvfb = spawn(findXvfb()!, ['-displayfd', '1', '-nolisten', 'tcp'], { stdio: ['ignore', 'pipe', 'ignore'] });
  const exited = once(xvfb, 'exit');
  const failure = exited.then(([code]) => Promise.reject(new Error(`Xvfb ended with code ${code}`)));
  const [number] = await Promise.race([once(xvfb.stdout, 'data'), failure]);
  return {
    name: `:${String(number).trim()}`,
    async stop() {
      xvfb.kill();
      await exited;
    },
  };
}

type Send = (method: string, path: string, body?: object) => Promise<unknown>;

function tabOf(send: Send, handle: string): Tab {
  async function command(path: string, body: object = {}) {
    await send('POST', '/window', { handle });
    return send('POST', path, body);
  }
  const evaluate = (code: string) =>
    command('/execute/sync', { script: 'return (0, eval)(arguments[0])', args: [code] });

  /** The driver is told not to wait for pages, as some never load. So this waits for a new document. */
  async function navigate(path: string, body: object, states: string[]) {
    await evaluate('document.wasLeft = true');
    await command(path, body);
    // A script fails if its page goes away under it.
    const hasArrived = () => evaluate(`!document.wasLeft && ${JSON.stringify(states)}.includes(document.readyState)`);
    await expect.poll(() => hasArrived().catch(String), PATIENTLY).toBe(true);
  }

  return {
    evaluate,
    async goto(url, { waitUntil = 'load' } = {}) {
      await navigate('/url', { url }, waitUntil === 'load' ? ['complete'] : ['interactive', 'complete']);
    },
    reload: () => navigate('/refresh', {}, ['complete']),
  };
}

/** A browser with empty storage. A driver serves one at a time, so each has its own. */
async function openBrowser(display: string): Promise<TestBrowser> {
  const port = await freePort();
  const home = mkdtempSync(join(tmpdir(), 'footfall-webkit-'));
  // Without a graphics card, compositing is only slow.
  const env = { PATH: process.env.PATH, HOME: home, DISPLAY: display, WEBKIT_DISABLE_COMPOSITING_MODE: '1' };
  // In a process group of its own, which the browser's processes join, so that all can be ended together.
  const driver = spawn(findWebKitDriver()!, [`--port=${port}`], {
    env,
    detached: true,
    stdio: 'ignore',
  });
  const exited = once(driver, 'close');
  const kill = () => void process.kill(-driver.pid!, 'SIGKILL');
  process.once('exit', kill);

  async function close() {
    process.off('exit', kill);
    kill();
    await exited;
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  }

  const call: Send = async (method, path, body) => {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKit: ${path}: ${value.error}: ${value.message}`);
    return value;
  };

  try {
    await expect.poll(() => call('GET', '/status').catch(String), PATIENTLY).toMatchObject({ ready: true });
    const alwaysMatch = { pageLoadStrategy: 'none' };
    const { sessionId } = (await call('POST', '/session', { capabilities: { alwaysMatch } })) as { sessionId: string };
    const send: Send = (method, path, body) => call(method, `/session/${sessionId}${path}`, body);
    const unused = [(await send('GET', '/window')) as string];
    const openWindow = async () => ((await send('POST', '/window/new', { type: 'tab' })) as { handle: string }).handle;
    return { newTab: async () => tabOf(send, unused.pop() ?? (await openWindow())), close };
  } catch (error) {
    await close();
    throw error;
  }
}

/** WebDriver does not tell of errors in a page, so only the other engines do. */
export async function startWebKit(): Promise<Engine> {
  const display = await startDisplay();
  return { openBrowser: () => openBrowser(display.name), stop: display.stop };
}
