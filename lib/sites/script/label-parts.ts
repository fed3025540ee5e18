import { MEASURES } from '@/lib/sites/model/measures';
import type { PartEntry } from './part-entry';

/** The parts that send labels. They start, and hear of each view, in this order. */
export const LABEL_PARTS: Record<string, PartEntry> = {
  referrer: { file: 'labels/referrer', isOn: MEASURES.referrer },
  campaign: { file: 'labels/campaign', isOn: MEASURES.campaign },
  event: { file: 'labels/event', isOn: MEASURES.event },
  country: { file: 'labels/country', isOn: MEASURES.country },
  outbound: { file: 'labels/outbound', isOn: MEASURES.outbound },
  download: { file: 'labels/download', isOn: MEASURES.download },
  notFound: { file: 'labels/not-found', isOn: MEASURES.notFound },
};
