import { hashPage } from '@/lib/protocol/page';
import { typedPage } from '@/lib/sites/model/domains';
import { MEASURES } from '@/lib/sites/model/measures';
import type { PartEntry } from './part-entry';

/** The parts that send labels. They start, and hear of each view, in this order. */
export const LABEL_PARTS: Record<string, PartEntry> = {
  arrivals: { file: 'labels/arrivals', isOn: MEASURES.arrivals, settings: ({ arrivalDays }) => ({ arrivalDays }) },
  referrer: { file: 'labels/referrer', isOn: MEASURES.referrer },
  campaign: {
    file: 'labels/campaign',
    isOn: MEASURES.campaign,
    settings: (site) => ({ remembersArrival: MEASURES.arrivals(site) }),
  },
  event: { file: 'labels/event', isOn: MEASURES.event },
  country: { file: 'labels/country', isOn: MEASURES.country },
  outbound: { file: 'labels/outbound', isOn: MEASURES.outbound },
  download: { file: 'labels/download', isOn: MEASURES.download },
  notFound: {
    file: 'labels/not-found',
    isOn: MEASURES.notFound,
    settings: (site) => ({ namesPage: MEASURES.brokenPages(site) }),
  },
  goals: {
    file: 'labels/goals',
    isOn: MEASURES.goals,
    settings: (site) => ({ goals: site.goalPages.map(({ path, name }) => [hashPage(typedPage(path, site)), name]) }),
  },
};
