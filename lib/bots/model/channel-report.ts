/** What each channel brought, beside what it cost. */
import { z } from 'zod';
import { nextWeekShape } from './retention-shapes';
import { measured, missingReason, savedOnly } from './shapes';

/** Caps hold for each day, so a long range can have more channels than a report should. */
export const MAX_REPORTED_CHANNELS = 200;

const HIDDEN = 'Absent through a share link that was made without `showRevenue`.';

const sum = z.object({ currency: z.string(), amount: z.number().describe('In the currency’s major unit') });
const sums = z.array(sum).optional();
const unitCosts = z
  .array(sum.extend({ margin: z.number() }))
  .nullable()
  .optional();
const unitCostMissing = z
  .enum([...missingReason.options, 'nobody'])
  .optional()
  .describe('As for other figures, or `nobody`: there is no one to divide the cost by.');
const figure = z.number().nullable();

export const channelRow = z.object({
  name: z.string(),
  starts: z.number(),
  isPartial: z
    .boolean()
    .describe('On some day the cap on channels was reached without this one, so starts of it may be in `other`.'),
  users: figure.describe('Those who started the bot from the channel in the range.'),
  usersMargin: figure,
  usersMissing: missingReason.optional(),
  newUsers: figure.describe('Of `users`, those who were not known before the day on which they did.'),
  newUsersMargin: figure,
  newUsersMissing: missingReason.optional(),
  onlyStarted: figure.describe('Of `users`, those who did nothing but /start in the range.'),
  onlyStartedMargin: figure,
  onlyStartedMissing: missingReason.optional(),
  cameBack: nextWeekShape,
  payers: figure.describe('Those of `users` who paid in the range, and those whose payment named the channel.'),
  payersMargin: figure,
  payersMissing: missingReason.optional(),
  payments: z.number().describe('Those that named the channel with `fromChannel`.'),
  revenue: sums.describe(`The exact sum of those payments, before refunds, for each currency. ${HIDDEN}`),
  cost: sums.describe(`Of the costs dated in the range, for each currency. ${HIDDEN}`),
  costPerUser: unitCosts.describe('For each currency of `cost`.'),
  costPerUserMissing: unitCostMissing,
  costPerPayer: unitCosts,
  costPerPayerMissing: unitCostMissing,
  costPerPayerAtLeast: sums.describe('Where `payers` is too small to divide by: `cost` over the most that it can be.'),
});

export const channelReport = z.object({
  from: z.iso.date(),
  to: z.iso.date(),
  rows: z.array(channelRow).describe('Channels with a start, a payment or a cost in the range. Most starts first.'),
  totalRows: z.number().describe(`Beyond ${MAX_REPORTED_CHANNELS}, those with a cost or a payment are kept first.`),
  importedChannels: z.array(z.string()).describe('Those that imported users came from, whatever the range.'),
  payments: z.number().describe('All of the bot’s payments in the range, with or without a channel.'),
  revenue: z
    .array(sum.extend({ withChannel: z.number().describe('The part of `amount` that is some channel’s `revenue`.') }))
    .optional()
    .describe(`All of the bot’s revenue in the range, before refunds. ${HIDDEN}`),
  measured,
  savedOnly,
});

export type Sum = z.output<typeof sum>;
export type ChannelRow = z.output<typeof channelRow>;
export type ChannelReport = z.output<typeof channelReport>;
