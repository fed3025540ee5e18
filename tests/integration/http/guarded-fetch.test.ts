import { afterAll, beforeAll, expect, test } from 'vitest';
import { guardedFetch, isPublicAddress, type GuardedFetchOptions } from '@/lib/http/guarded-fetch';
import { serveLocally } from '@/tests/support/local-server';

let web: Awaited<ReturnType<typeof serveLocally>>;
beforeAll(async () => {
  web = await serveLocally({
    '/echo': (request, response) => request.pipe(response.writeHead(201, { 'x-method': request.method! })),
    '/loop': (_, response) => response.writeHead(302, { location: '/loop' }).end(),
    '/away': (_, response) => response.writeHead(302, { location: 'mailto:nobody@example.com' }).end(),
    '/large': (_, response) => response.end(Buffer.alloc(1_001)),
    '/silent': () => {},
    '/stalled': (_, response) => void response.write('a start'),
    '/cut': (_, response) => void response.write('a start', () => response.destroy()),
  });
});
afterAll(() => web.close());

const get = (url: string, options: Partial<GuardedFetchOptions> = {}) =>
  guardedFetch(url, { allowPrivate: true, maxBytes: 1_000, timeoutMs: 60_000, ...options });

test.each(['127.0.0.1', 'localhost', '127.1', '2130706433', '0x7f000001', '[::ffff:127.0.0.1]'])(
  'loopback written as %s is refused before anything is sent',
  async (host) => {
    const before = web.requested.length;
    await expect(get(`http://${host}:${web.port}/echo`, { allowPrivate: false })).rejects.toMatchObject({
      code: 'private_address',
    });
    expect(web.requested).toHaveLength(before);
  },
);

test('only addresses of the open internet count as public', () => {
  const local = [
    '10.0.0.1',
    '172.16.0.1',
    '192.168.0.1',
    '169.254.1.1',
    '100.64.0.1',
    '0.0.0.0',
    '::1',
    '::',
    'fe80::1',
    'fd00::1',
  ];
  const wrapped = ['::ffff:10.0.0.1', '::a00:1', '64:ff9b::a00:1', '2002:a00:1::'];
  expect([...local, ...wrapped].filter(isPublicAddress)).toEqual([]);
  expect(['11.0.0.1', '2a00::1'].every(isPublicAddress)).toBe(true);
});

test('a POST is sent by name with its body, and any status is a reply', async () => {
  const reply = await get(`http://localhost:${web.port}/echo`, { method: 'POST', body: '你好' });
  expect([reply.status, reply.headers['x-method'], String(reply.body)]).toEqual([201, 'POST', '你好']);
  expect((await get(`${web.url}/loop`)).status).toBe(302);
});

test.each([
  ['/loop', { maxRedirects: 3 }, 'too_many_redirects'],
  ['/away', { maxRedirects: 3 }, 'bad_address'],
  ['/large', {}, 'too_large'],
  ['/silent', { timeoutMs: 100 }, 'timeout'],
  ['/stalled', { timeoutMs: 100 }, 'timeout'],
  ['/cut', {}, 'unreachable'],
])('%s fails with its cause, and without its path', async (path, options, code) => {
  await expect(get(web.url + path, options)).rejects.toMatchObject({
    status: 422,
    code,
    message: expect.not.stringContaining(path),
  });
});
