/** A facet's id and one of its codes as one number of 16 bits. The backlog stores these. */
import { addTo, entryOf } from '@/lib/common/lists';

const CODES = 256;

export function binOf(facetId: number, code: number): number {
  return facetId * CODES + code;
}

export function splitBin(bin: number): { facetId: number; code: number } {
  return { facetId: Math.floor(bin / CODES), code: bin % CODES };
}

/** One day's histograms: counts by page hash, or WHOLE_SITE, and then by bin. */
export type Histograms = Map<number, Map<number, number>>;

export function addToBin(histograms: Histograms, hash: number, bin: number, count: number): void {
  addTo(
    entryOf(histograms, hash, () => new Map<number, number>()),
    bin,
    count,
  );
}
