import { MEASURES, type Measure } from '@/lib/sites/model/measures';
import type { SiteSettings } from '@/lib/sites/model/site';
import type { Messages } from '@/messages/load';

type Names<Section extends keyof Messages['privacy']> = (keyof Messages['privacy'][Section])[];

export interface Disclosures {
  view: Names<'view'>;
  labels: Names<'labels'>;
  storage: Names<'storage'>;
  server: Names<'server'>;
  signal: 'honoured' | 'ignored';
}

function thoseThatHold<Name extends string>(statements: Record<Name, boolean>): Name[] {
  return (Object.keys(statements) as Name[]).filter((name) => statements[name]);
}

/** Which statements of the privacy notice are true of a site. Each is the name of a message. */
export function disclosuresOf(site: SiteSettings): Disclosures {
  const has = (measure: Measure): boolean => MEASURES[measure](site);
  const sendsEvents = has('event') || has('goals');
  return {
    view: thoseThatHold({
      status: true,
      page: !site.learnPaths,
      pageWithAddress: site.learnPaths,
      source: true,
      software: true,
      detail: has('details'),
      timing: true,
    }),
    labels: thoseThatHold({
      reading: has('reading'),
      vitals: has('vitals'),
      referrer: has('referrer'),
      campaign: has('campaign'),
      arrival: has('arrivals'),
      country: has('country'),
      event: has('event'),
      goals: has('goals'),
      outbound: has('outbound'),
      download: has('download') && !site.learnPaths,
      namedDownload: has('download') && site.learnPaths,
      notFound: has('notFound') && !has('brokenPages'),
      brokenPage: has('brokenPages'),
      arrivalWithEvents: has('arrivals') && sendsEvents,
    }),
    storage: thoseThatHold({ visits: true, events: sendsEvents, arrival: has('arrivals'), optOut: true }),
    server: thoseThatHold({
      totals: true,
      address: true,
      inference: true,
      publicCounts: site.publicCounts,
      topPages: site.publicTopPages,
    }),
    signal: has('doNotTrack') ? 'honoured' : 'ignored',
  };
}
