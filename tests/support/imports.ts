import { readdirSync, readFileSync } from 'node:fs';
import { zipSync } from 'fflate';
import { ADMIN_TOKEN } from './api-client';

type Target = { fetch(path: string, init?: RequestInit): Promise<Response> };

const FIXTURES = new URL('../fixtures/imports/', import.meta.url);
const headers = { authorization: `Bearer ${ADMIN_TOKEN}` };

export function fixture(name: string) {
  return readFileSync(new URL(name, FIXTURES));
}

export function zipOf(files: Record<string, string | Uint8Array>, level: 0 | 6 = 6) {
  const entries = Object.entries(files).map(([name, content]) => [name, Buffer.from(content as string)]);
  return Buffer.from(zipSync(Object.fromEntries(entries), { level }));
}

export function fixtureFiles(folder: string) {
  return Object.fromEntries(readdirSync(new URL(folder, FIXTURES)).map((name) => [name, fixture(`${folder}/${name}`)]));
}

/** Posts a file to a path below /api/v1. */
export async function upload(target: Target, path: string, file: string | Uint8Array) {
  const response = await target.fetch(`/api/v1${path}`, { method: 'POST', headers, body: Buffer.from(file as string) });
  return { status: response.status, body: await response.json() };
}

export async function download(target: Target, path: string) {
  const response = await target.fetch(`/api/v1${path}`, { headers });
  if (!response.ok) throw new Error(await response.text());
  return Buffer.from(await response.arrayBuffer());
}

/** A new site, with the calls that tests of importing make about it. */
export async function importingSite(app, settings = {}) {
  const site = await app.api.post('/sites', { domain: 'example.com', publicCounts: true, ...settings });
  const base = `/sites/${site.id}`;
  const read = (route: string, range = 'from=2024-01-01&to=2025-03-10') => app.api.get(`${base}/${route}?${range}`);
  const send = (file: string | Uint8Array, query = '') => upload(app, `${base}/imports?${query}`, file);
  return {
    ...site,
    base,
    read,
    send,
    async import(file: string | Uint8Array, query = '') {
      const { status, body } = await send(file, query);
      if (status !== 201) throw new Error(`${status}: ${body.error.message}`);
      return body;
    },
    undo: ({ id }) => app.api.delete(`${base}/imports/${id}`),
    counts: async (path = '/') => (await app.fetch(`/s/${site.id}/counts?${new URLSearchParams({ path })}`)).json(),
    /** Days with views, as `date: [views, visitors]`. */
    days: async () =>
      Object.fromEntries(
        (await read('stats')).days.filter((day) => day.views).map((day) => [day.date, [day.views, day.visitors]]),
      ),
    pages: async () =>
      Object.fromEntries((await read('pages')).rows.map((row) => [row.path, [row.views, row.visitorDays]])),
    breakdown: async (name: string) =>
      Object.fromEntries((await read(`breakdown/${name}`)).rows.map((row) => [row.name, row.views])),
  };
}
