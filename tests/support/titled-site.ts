import type { ServerResponse } from 'node:http';
import { onTestFinished } from 'vitest';
import { formatHash, hashPage } from '@/lib/protocol/page';
import { titleJob } from '@/lib/sites/names/titles/job';
import type { App } from './app';
import { listenLocally } from './local-server';
import { addSite } from './site-traffic';

/** A title, or a reply of any kind. Nothing is a 404. */
export type WebAnswer = string | ((response: ServerResponse) => unknown) | undefined;

export const redirect = (status: number, location: string) => (response: ServerResponse) =>
  response.writeHead(status, { location }).end();
export const answerWith = (status: number) => (response: ServerResponse) => response.writeHead(status).end();

/** A site in `app` that fetches its titles from a web server on loopback. Both are gone when the test ends. */
export async function addTitledSite(app: App, serve: (address: string) => WebAnswer, settings: object = {}) {
  const requested: string[] = [];
  const web = await listenLocally((request, response) => {
    requested.push(request.url!);
    const answer = serve(request.url!) ?? answerWith(404);
    if (typeof answer !== 'string') answer(response);
    else response.writeHead(200, { 'content-type': 'text/html' }).end(`<!doctype html><title>${answer}</title>`);
  });
  const site = await addSite(app, { domain: '127.0.0.1', fetchTitles: true, publicTopPages: true, ...settings });
  onTestFinished(async () => {
    await app.api.delete(site.path, { confirm: site.domain });
    await web.close();
  });
  const pagePath = (page: string) => `${site.path}/pages/${formatHash(hashPage(page))}`;
  return {
    ...site,
    web,
    requested,
    pagePath,
    /** With whole addresses, from which Footfall learns the port. */
    name: (...pages: string[]) =>
      app.api.post(`${site.path}/names`, { addresses: pages.map((page) => web.url + page) }),
    type: (page: string, title: string | null) => app.api.patch(`${pagePath(page)}/title`, { title }),
    runJob: () => titleJob(app.runtime, 0).run(),
    /** By path, each page's title or else why it has none. */
    async titles() {
      const { rows } = await site.get('names');
      return Object.fromEntries(rows.map(({ path, title, titleProblem }) => [path, title ?? titleProblem]));
    },
    top: async (query = '') => (await (await app.fetch(`/s/${site.id}/top${query}`)).json()).rows,
  };
}
