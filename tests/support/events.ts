import { codeOf } from '@/lib/protocol/codes';
import { hashPage } from '@/lib/protocol/page';
import { browserHeaders, sendReport } from './reports';

type Target = Parameters<typeof sendReport>[0];
type Site = { id: string; domain: string };

export interface Arrival {
  source: string;
  referrer?: string;
  campaign?: string;
  landing?: string;
}

interface EventFields {
  isFirst?: boolean;
  amount?: number;
  currency?: string;
  after?: Arrival;
}

function arrivalLines({ source, referrer = '', campaign = '', landing = '/' }: Arrival): string[] {
  return [
    `source=${codeOf('source', source)}`,
    `referrer=${referrer}`,
    `campaign=${campaign}`,
    `landing=${hashPage(landing)}`,
  ];
}

/** Throws unless it is counted. */
export async function sendLines(target: Target, site: Site, lines: string[]) {
  const init = { method: 'POST', headers: browserHeaders(site), body: lines.join('\n') };
  const response = await target.fetch(`/s/${site.id}/label`, init);
  if (response.status !== 200) throw new Error(`${lines[0]} got ${response.status}: ${await response.text()}`);
}

/** A page load from outside a site that remembers arrivals: its report, and what is told beside it. */
export async function arrive(target: Target, site: Site, arrival: Arrival) {
  await sendReport(target, site, { page: arrival.landing ?? '/', source: codeOf('source', arrival.source) ?? 1 });
  await sendLines(target, site, ['arrival', ...arrivalLines(arrival)]);
}

export function sendEvent(target: Target, site: Site, name: string, fields: EventFields = {}) {
  const { isFirst = true, amount, currency = 'USD', after } = fields;
  const money = amount === undefined ? [] : [`amount=${amount}`, `currency=${currency}`];
  return sendLines(target, site, ['event', name, isFirst ? '1' : '0', ...money, ...(after ? arrivalLines(after) : [])]);
}
