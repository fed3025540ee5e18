import { parse } from 'csv-parse/sync';
import { ADMIN_TOKEN } from '@/tests/support/api-client';
import type { TestServer } from '@/tests/support/server';

const RANGES = ['from=2024-12-01&to=2025-03-10', 'from=2025-03-10&to=2025-03-10', 'from=2025-01-15&to=2025-03-05'];
const PAGE = { path: encodeURIComponent('/你好'), hash: 'c9a70b60' };
/** About the process or its code, and not about what it stores. */
const NOT_DATA = /\/(openapi\.json|metrics|archive|channel-rules)$|\.(js|tgz)$|^\/api\/health$/;

/** The address of every GET route in a release's own OpenAPI document, under several ranges and filters. */
export function addressesIn(document, ids: Record<string, string>): string[] {
  return Object.entries(document.paths).flatMap(([template, { get }]) => {
    if (!get || NOT_DATA.test(template)) return [];
    const path = template.replace(/\{(\w+)\}/g, (_, name) => ids[name]);
    const takes = (name: string) => get.parameters.some((parameter) => parameter.name === name);
    const page = ['address', 'path'].filter(takes).map((name) => `${name}=${PAGE.path}`);
    const variants = ['', takes('page') && `page=${PAGE.hash}`, takes('format') && 'format=csv'].filter(
      (each) => each !== false,
    );
    return (takes('from') ? RANGES : ['']).flatMap((range) =>
      variants.map((variant) => `${path}?${[range, variant, ...page].filter(Boolean).join('&')}`),
    );
  });
}

async function bodyOf(response: Response) {
  const type = response.headers.get('content-type') ?? '';
  const text = await response.text();
  if (type.includes('csv')) return parse(text, { columns: true, bom: true });
  if (!type.includes('json')) return text;
  // These describe the store's server as it is running now.
  const { redis, usage, savedAt, ...rest } = JSON.parse(text);
  return rest;
}

export async function repliesAt(server: TestServer, addresses: string[]) {
  const replies: Record<string, { status: number; body: unknown }> = {};
  for (const address of addresses) {
    const response = await server.fetch(address, { headers: { authorization: `Bearer ${ADMIN_TOKEN}` } });
    replies[address] = { status: response.status, body: await bodyOf(response) };
  }
  return replies;
}
