import { createHmac } from 'node:crypto';
import { runInNewContext } from 'node:vm';
import { build } from 'esbuild';
import { expect, it } from 'vitest';
import { messageUpdate } from '@/tests/support/bot-libraries';

it('runs with only the globals of an edge runtime, whose timers are numbers', async () => {
  const { outputFiles } = await build({
    entryPoints: ['sdk/src/telegram.ts'],
    bundle: true,
    write: false,
    platform: 'neutral',
    format: 'iife',
    globalName: 'sdk',
  });
  const bodies: string[] = [];
  const { footfall } = runInNewContext(`${outputFiles[0]!.text}; sdk`, {
    crypto,
    TextEncoder,
    AbortController,
    clearTimeout,
    setTimeout: (callback: () => void, ms: number) => Number(setTimeout(callback, ms)),
    async fetch(_: string, { body }: { body: string }) {
      return bodies.push(body) === 1 ? new Response('', { status: 503 }) : Response.json({ rejected: [] });
    },
  });

  const middleware = footfall({ url: 'http://footfall.test', botId: 'shop', key: 'key', secret: 'secret' });
  await middleware({ update: messageUpdate(1, 42, 1_741_600_000) }, async () => {});
  expect(await middleware.flush(60_000)).toBe(true);
  expect(JSON.parse(bodies[1]!)[0].pseudonym).toBe(createHmac('sha256', 'secret').update('shop|42').digest('hex'));
});
