import { AUTO_EVENTS, LABELS, type SiteSettings } from '@/lib/sites/model/site';

/** Which statements of the privacy notice are true of a site. Each is the name of a message. */
export function disclosuresOf(site: SiteSettings): Disclosures {
  const hasEvents = site.labels.includes('event');
  const autoEvents = AUTO_EVENTS.filter((event) => hasEvents && site.autoEvents.includes(event));
  return {
    view: [
      'status',
      site.learnPaths ? 'pageWithAddress' : 'page',
      'source',
      'software',
      ...(site.sendDetail ? (['detail'] as const) : []),
      'timing',
    ],
    labels: [
      ...LABELS.filter((label) => site.labels.includes(label)),
      ...autoEvents.map((event) => (event === 'download' && site.learnPaths ? 'namedDownload' : event)),
    ],
    storage: ['visits', ...(hasEvents ? (['events'] as const) : []), 'optOut'],
    server: ['totals', 'address', ...(site.publicCounts ? (['publicCounts'] as const) : [])],
    signal: site.honourDoNotTrack ? 'honoured' : 'ignored',
  };
}

export interface Disclosures {
  view: ('status' | 'page' | 'pageWithAddress' | 'source' | 'software' | 'detail' | 'timing')[];
  labels: (SiteSettings['labels' | 'autoEvents'][number] | 'namedDownload')[];
  storage: ('visits' | 'events' | 'optOut')[];
  server: ('totals' | 'address' | 'publicCounts')[];
  signal: 'honoured' | 'ignored';
}
