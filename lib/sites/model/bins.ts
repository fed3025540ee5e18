/** A facet's id and one of its codes as one number of 16 bits. The backlog stores these. */
import { addTo, entryOf } from '@/lib/common/lists';
import type { Status } from '@/lib/protocol/report';
import type { ViewKind } from './counters';

const CODES = 256;

export function binOf(facetId: number, code: number): number {
  return facetId * CODES + code;
}

export function splitBin(bin: number): { facetId: number; code: number } {
  return { facetId: Math.floor(bin / CODES), code: bin % CODES };
}

/** The lowest bins count views by their kind. A code is the status, plus these. */
const LACKS_STORAGE = 8;
const IS_NEW_PAGE = 16;

export function binOfKind({ status, lacksStorage, isNewPage }: ViewKind): number {
  return status + (lacksStorage ? LACKS_STORAGE : 0) + (isNewPage ? IS_NEW_PAGE : 0);
}

/** From here to the first facet's are the sums of reading, in the order of READING_SUMS. */
const FIRST_READING_BIN = 128;

export function binOfReading(place: number): number {
  return FIRST_READING_BIN + place;
}

export function isFacetBin(bin: number): boolean {
  return bin >= CODES;
}

const KINDS = Array.from({ length: FIRST_READING_BIN }, (_, bin): ViewKind => ({
  status: (bin % LACKS_STORAGE) as Status,
  lacksStorage: (bin & LACKS_STORAGE) > 0,
  isNewPage: (bin & IS_NEW_PAGE) > 0,
}));

/** Null for a bin that does not count views by their kind. */
export function kindOfBin(bin: number): ViewKind | null {
  return bin < FIRST_READING_BIN ? (KINDS[bin] as ViewKind) : null;
}

/** Counts by page hash, or WHOLE_SITE, and then by bin. */
export type Histograms = Map<number, Map<number, number>>;

export const noBins = (): Map<number, number> => new Map();

export function addToBin(histograms: Histograms, hash: number, bin: number, count: number): void {
  addTo(entryOf(histograms, hash, noBins), bin, count);
}
