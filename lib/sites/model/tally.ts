import { addTo, entryOf } from '@/lib/common/lists';
import { addToBin, binOf, binOfKind, noBins, type Histograms } from './bins';
import { FACETS, WHOLE_SITE, type Facet, type PageView } from './counters';

const ALL_FACETS: Facet[] = Object.values(FACETS);

export interface SlotTime {
  day: number;
  /** Null for sums that are kept by the day alone: reading, vitals, and the facets in a backlog of release 91cbd59. */
  hour: number | null;
  minute: number | null;
}

/** The views of one minute, or of one hour where they are too old for the live view. */
export interface Slot extends SlotTime {
  histograms: Histograms;
}

/** What a reading or vitals message adds to its page and to its site. */
export interface PageSums {
  day: number;
  hash: number;
  amounts: [bin: number, amount: number][];
}

/** One site's views, summed by kind and by facet, with its reading and vitals. Every counter's rows follow from these sums. */
export class Tally {
  readonly slots: Slot[] = [];

  constructor(readonly siteKey: number) {}

  slotAt({ day, hour, minute }: SlotTime): Slot {
    const found = this.slots.findLast((slot) => slot.minute === minute && slot.hour === hour && slot.day === day);
    if (found) return found;
    const slot: Slot = { day, hour, minute, histograms: new Map() };
    this.slots.push(slot);
    return slot;
  }

  add(view: PageView): void {
    const { histograms } = this.slotAt(view);
    const ofSite = entryOf(histograms, WHOLE_SITE, noBins);
    const ofPage = entryOf(histograms, view.hash, noBins);
    addTo(ofSite, binOfKind(view), 1);
    addTo(ofPage, binOfKind(view), 1);
    for (const { id, codeOf, byPage } of ALL_FACETS) {
      const code = codeOf(view);
      if (code === null) continue;
      addTo(ofSite, binOf(id, code), 1);
      if (byPage) addTo(ofPage, binOf(id, code), 1);
    }
  }

  addSums({ day, hash, amounts }: PageSums): void {
    const { histograms } = this.slotAt({ day, hour: null, minute: null });
    for (const [bin, amount] of amounts) {
      addToBin(histograms, WHOLE_SITE, bin, amount);
      addToBin(histograms, hash, bin, amount);
    }
  }
}
