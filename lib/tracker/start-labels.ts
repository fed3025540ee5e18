/** Gives each label that the site has on what it needs from the tracker. */
import { arrival } from './arrival';
import { MAX_FIELD_LENGTH, type Label, type Tracker } from './labels/label';
import { isIgnored } from './opt-out';
import { api } from './page-api';
import { onView } from './reports';
import { request, type Reply } from './server';
import type { TrackerSite } from './settings';
import { isOwnHost, siteDay } from './site';

declare const SITE: TrackerSite;
declare const LABELS: Label[];

function send(...fields: string[]): Promise<Reply> {
  const lines = fields.map((field) => field.slice(0, MAX_FIELD_LENGTH).replace(/\n/g, ' '));
  return request('label', lines.join('\n'));
}

export function startLabels(): void {
  const tracker: Tracker = {
    api,
    keyPrefix: SITE.keyPrefix,
    learnPaths: SITE.learnPaths,
    arrival,
    siteDay,
    isOwnHost,
    isIgnored,
    onView,
    send,
  };
  for (const label of LABELS) label(tracker);
}
