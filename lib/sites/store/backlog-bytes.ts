/** The stored formats of the backlog and its inbox. Numbers are little-endian. */
import { sum } from '@/lib/common/lists';
import { addToBin, type Histograms } from '@/lib/sites/model/bins';
import { HASH_END, WHOLE_SITE } from '@/lib/sites/model/counters';
import type { Slot, SlotTime } from '@/lib/sites/model/tally';

/** One slot of one site. */
export interface BacklogRow {
  siteKey: number;
  batch: number;
  slot: Slot;
}

/** Sums are records of a signed 48-bit hash, then the bin and the count in 16 bits each. */
const RECORD_BYTES = 10;
const HASH_BYTES = 6;
const BIN_AT = 6;
const COUNT_AT = 8;
/** A larger count takes several records. */
const MAX_COUNT = 0xffff;

function recordsFor(count: number): number {
  return count > MAX_COUNT ? Math.ceil(count / MAX_COUNT) : 1;
}

function sizeOfSums(histograms: Histograms): number {
  let records = 0;
  for (const bins of histograms.values()) for (const count of bins.values()) records += recordsFor(count);
  return records * RECORD_BYTES;
}

/** Returns where the sums end. */
function writeSums(histograms: Histograms, bytes: Buffer, start: number): number {
  let at = start;
  for (const [hash, bins] of histograms) {
    for (const [bin, count] of bins) {
      for (let record = 0; record < recordsFor(count); record++) {
        bytes.writeIntLE(hash, at, HASH_BYTES);
        bytes.writeUInt16LE(bin, at + BIN_AT);
        at = bytes.writeUInt16LE(Math.min(MAX_COUNT, count - record * MAX_COUNT), at + COUNT_AT);
      }
    }
  }
  return at;
}

export function encodeSums(histograms: Histograms): Buffer {
  const bytes = Buffer.allocUnsafe(sizeOfSums(histograms));
  writeSums(histograms, bytes, 0);
  return bytes;
}

export function addEncodedSums(histograms: Histograms, bytes: Buffer): void {
  for (let at = 0; at + RECORD_BYTES <= bytes.length; at += RECORD_BYTES) {
    const hash = bytes.readIntLE(at, HASH_BYTES);
    // Any other hash can only come from a damaged archive.
    if (hash < WHOLE_SITE || hash >= HASH_END) continue;
    addToBin(histograms, hash, bytes.readUInt16LE(at + BIN_AT), bytes.readUInt16LE(at + COUNT_AT));
  }
}

/** In the inbox a row is its site's key, batch, day, hour, minute and the size of its sums, 32 bits each, then the sums. */
const FIELD_BYTES = 4;
const HEAD_BYTES = 6 * FIELD_BYTES;
const NO_TIME = -1;

export function encodeRows(rows: readonly BacklogRow[]): Buffer {
  const bytes = Buffer.allocUnsafe(sum(rows, ({ slot }) => HEAD_BYTES + sizeOfSums(slot.histograms)));
  let at = 0;
  for (const { siteKey, batch, slot } of rows) {
    const end = writeSums(slot.histograms, bytes, at + HEAD_BYTES);
    const head = [siteKey, batch, slot.day, slot.hour ?? NO_TIME, slot.minute ?? NO_TIME, end - at - HEAD_BYTES];
    for (const field of head) at = bytes.writeInt32LE(field, at);
    at = end;
  }
  return bytes;
}

export interface EncodedRow extends SlotTime {
  siteKey: number;
  batch: number;
  sums: Buffer;
}

export function splitRows(bytes: Buffer): EncodedRow[] {
  const rows: EncodedRow[] = [];
  let at = 0;
  const field = (place: number): number => bytes.readInt32LE(at + place * FIELD_BYTES);
  const time = (place: number): number | null => (field(place) === NO_TIME ? null : field(place));
  while (at + HEAD_BYTES <= bytes.length) {
    const end = at + HEAD_BYTES + Math.max(0, field(5));
    const sums = bytes.subarray(at + HEAD_BYTES, end);
    rows.push({ siteKey: field(0), batch: field(1), day: field(2), hour: time(3), minute: time(4), sums });
    at = end;
  }
  return rows;
}
