/** Gives each part that the site has on what it needs from the core. */
import { arrival } from './arrival';
import { MAX_FIELD_LENGTH } from './labels/label';
import { onPage, onView } from './listeners';
import { isIgnored } from './opt-out';
import { api } from './page-api';
import type { Part, Tracker } from './part';
import { request, routeUrl, type Reply } from './server';
import type { TrackerSite } from './settings';
import { isOwnHost, pageAt, siteDay } from './site';

declare const SITE: TrackerSite;
declare const PARTS: [Part, unknown][];

function send(...fields: string[]): Promise<Reply> {
  const lines = fields.map((field) => field.slice(0, MAX_FIELD_LENGTH).replace(/\n/g, ' '));
  return request('label', lines.join('\n'));
}

export function startParts(): void {
  const tracker: Tracker = {
    api,
    keyPrefix: SITE.keyPrefix,
    learnPaths: SITE.learnPaths,
    arrival,
    siteDay,
    isOwnHost,
    isIgnored,
    pageAt,
    onView,
    onPage,
    request,
    routeUrl,
    send,
  };
  for (const [part, settings] of PARTS) part(tracker, settings);
}
