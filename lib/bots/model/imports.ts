/** Imports of the users that a bot had before it was counted here. */
import { z } from 'zod';
import { missingReason, savedOnly } from './shapes';

/** Every roll-up reads the sketches of each. */
export const MAX_APPLIED_IMPORTS = 20;
export const MAX_UNDONE_IMPORTS = 20;
export const MAX_IMPORTED_CHANNELS = 50;

const count = z.int().nonnegative();
const heading = z.string().max(60);

export const botImportSummary = z.object({
  columns: z
    .object({ userId: heading, firstSeen: heading, lastSeen: heading.nullable(), channel: heading.nullable() })
    .describe('The headings of the columns that were read. No other is.'),
  rows: count.describe('Rows that were taken.'),
  users: count.describe('The different users among them.'),
  usersMargin: count,
  undatedRows: count.describe('Of `rows`, those with an empty `first_seen`. They are known from the start.'),
  skippedRows: z.object({
    noId: count,
    group: count.describe('A negative id is a group’s or a channel’s.'),
    expired: count.describe('Last seen before the retention, without `keepLifetime`.'),
  }),
  firstSeen: z.object({ from: z.iso.date(), to: z.iso.date() }).nullable().describe('Of the rows that were taken.'),
  channels: count.describe('How many are kept by name.'),
  otherChannelRows: count.describe('Rows whose channel is counted as `other`.'),
});

export const botImport = z.object({
  id: z.string(),
  state: z.enum(['applied', 'undone']),
  fileName: z.string(),
  createdAt: z.iso.datetime(),
  summary: botImportSummary,
});

export const importedChannels = z.object({
  rows: z.array(
    z.object({
      name: z.string(),
      users: count.describe('Imported users who came from this channel, at any time.'),
      usersMargin: count,
      active: count.nullable().describe('Those of them who were active in the range.'),
      activeMargin: count.nullable(),
      activeMissing: missingReason.optional(),
      payers: count.nullable().describe('Those of them who paid in the range.'),
      payersMargin: count.nullable(),
      payersMissing: missingReason.optional(),
    }),
  ),
  savedOnly,
});

export type BotImportSummary = z.output<typeof botImportSummary>;
export type BotImport = z.output<typeof botImport>;
export type ImportedChannel = z.output<typeof importedChannels>['rows'][number];

/** Some of an import's users, who are known after `firstDay` and kept for as long as `lastMonth` is. */
export interface ImportSketch {
  /** Empty in the sketches that say who is known. */
  channel: string;
  firstDay: number;
  lastMonth: number;
  bytes: Uint8Array;
}
