/** The stored formats of the backlog and its inbox. Numbers are little-endian. */
import { addTo, entryOf, sum } from '@/lib/common/lists';
import { noBins, type Histograms } from '@/lib/sites/model/bins';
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
const HASH_TOP_AT = 4;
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

/** Quicker than a buffer's own methods, which check every value. */
function fieldsOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** Returns where the sums end. */
function writeRecords(histograms: Histograms, fields: DataView, start: number): number {
  let at = start;
  for (const [hash, bins] of histograms) {
    bins.forEach((count, bin) => {
      for (let record = 0; record < recordsFor(count); record++, at += RECORD_BYTES) {
        fields.setUint32(at, hash, true);
        fields.setInt16(at + HASH_TOP_AT, hash < 0 ? -1 : 0, true);
        fields.setUint16(at + BIN_AT, bin, true);
        fields.setUint16(at + COUNT_AT, Math.min(MAX_COUNT, count - record * MAX_COUNT), true);
      }
    });
  }
  return at;
}

export function encodeSums(histograms: Histograms): Buffer {
  const bytes = Buffer.allocUnsafe(sizeOfSums(histograms));
  writeRecords(histograms, fieldsOf(bytes), 0);
  return bytes;
}

export function addEncodedSums(histograms: Histograms, bytes: Uint8Array): void {
  const fields = fieldsOf(bytes);
  let last: { hash: number; bins: Map<number, number> } | undefined;
  for (let at = 0; at + RECORD_BYTES <= bytes.length; at += RECORD_BYTES) {
    const hash = fields.getUint32(at, true) + fields.getInt16(at + HASH_TOP_AT, true) * HASH_END;
    // Any other hash can only come from a damaged archive.
    if (hash < WHOLE_SITE || hash >= HASH_END) continue;
    if (hash !== last?.hash) last = { hash, bins: entryOf(histograms, hash, noBins) };
    addTo(last.bins, fields.getUint16(at + BIN_AT, true), fields.getUint16(at + COUNT_AT, true));
  }
}

/** In the inbox a row is its site's key, batch, day, hour, minute and the size of its sums, 32 bits each, then the sums. */
const FIELD_BYTES = 4;
const HEAD_BYTES = 6 * FIELD_BYTES;
const NO_TIME = -1;

export function encodeRows(rows: readonly BacklogRow[]): Buffer {
  const bytes = Buffer.allocUnsafe(sum(rows, ({ slot }) => HEAD_BYTES + sizeOfSums(slot.histograms)));
  const fields = fieldsOf(bytes);
  let at = 0;
  for (const { siteKey, batch, slot } of rows) {
    const end = writeRecords(slot.histograms, fields, at + HEAD_BYTES);
    const head = [siteKey, batch, slot.day, slot.hour ?? NO_TIME, slot.minute ?? NO_TIME, end - at - HEAD_BYTES];
    head.forEach((field, place) => fields.setInt32(at + place * FIELD_BYTES, field, true));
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
