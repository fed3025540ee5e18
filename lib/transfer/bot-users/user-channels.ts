import { LRUCache } from 'lru-cache';
import { NAME, type ChannelRule } from '@/lib/bots/model/bot';
import { OTHER } from '@/lib/bots/model/counters';
import { MAX_IMPORTED_CHANNELS } from '@/lib/bots/model/imports';
import { cellAt, type Row } from '@/lib/transfer/import/table';
import { channelOf } from '@/sdk/src/channel-rules';
import { PAYLOAD_HEADINGS, type UserTable } from './user-table';

/** A column of referral codes has a name for each row. Names that recur stay among the latest this many. */
const NAMES_COUNTED = 10_000;
/** A referral link names the user who sent it, as in `ref_5123456789`. */
const HOLDS_AN_ID = /\d{6}/;

/**
 * Reads the table once to find its largest channels, and gives the function that names a row's: one of those, OTHER,
 * or nothing. A cell that a rule claims is a /start payload, and any other is the channel's name. In a column of
 * payloads only a rule gives a name, as when they are counted live: a payload may be a login token.
 */
export async function channelReader(
  { table, channel: column }: UserTable,
  rules: readonly ChannelRule[],
): Promise<(row: Row) => string> {
  if (column === undefined) return () => '';
  const holdsPayloads = PAYLOAD_HEADINGS.includes(table.keys[column] ?? '');
  function nameOf(row: Row): string {
    const cell = cellAt(row, column).normalize();
    if (!cell) return '';
    const name = channelOf(cell, rules) ?? (holdsPayloads || HOLDS_AN_ID.test(cell) ? OTHER : cell);
    return NAME.test(name) ? name : OTHER;
  }

  const counts = new LRUCache<string, number>({ max: NAMES_COUNTED });
  for await (const rows of table.rows()) {
    for (const name of rows.map(nameOf)) if (name && name !== OTHER) counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  const largest = [...counts.entries()].sort(([, a], [, b]) => b - a).slice(0, MAX_IMPORTED_CHANNELS);
  const kept = new Set(['', ...largest.map(([name]) => name)]);
  return (row) => {
    const name = nameOf(row);
    return kept.has(name) ? name : OTHER;
  };
}
