import { MEASURES } from '@/lib/sites/model/measures';
import { LABEL_PARTS } from './label-parts';
import type { PartEntry } from './part-entry';

/** All that is joined to the tracker's core where a site has it on. */
export const TRACKER_PARTS: Record<string, PartEntry> = {
  ...LABEL_PARTS,
  reading: { file: 'reading/reading', isOn: MEASURES.reading },
  vitals: { file: 'vitals/vitals', isOn: MEASURES.vitals },
  topPages: { file: 'top-pages/top-pages', isOn: (site) => site.publicTopPages },
};
