/** What the queries on cohorts and funnels answer. */
import { z } from 'zod';
import { missingReason, savedOnly } from './shapes';

/** Of a longer range, the latest. */
export const MAX_COHORTS = 53;
export const MAX_WEEKS_AFTER = 26;

const monday = z.iso.date();

const partial = z
  .enum(['unfinished', 'lost_data'])
  .optional()
  .describe('Why the figure may be too low: the week is still running, or events of it were lost or refused.');

const returned = z.object({
  share: z.number().nullable().describe('From 0 to 1.'),
  margin: z.number().nullable(),
  missing: missingReason.optional(),
});

const cohort = z.object({
  week: monday.describe('Its Monday, in the bot’s time zone.'),
  users: z.number().nullable().describe('The week’s new users, or those who started from the channel in it.'),
  usersMargin: z.number().nullable(),
  usersMissing: missingReason.optional(),
  partial,
  isEarly: z.boolean().describe('Counting had just begun, so users who came before it passed for new.'),
  returned: z.array(returned.extend({ partial })).describe('The first is the week after. Empty once it has expired.'),
});

export const botCohorts = z.object({
  from: z.iso.date(),
  to: z.iso.date(),
  rows: z.array(cohort).describe('Oldest first. A week without users, or without a start from the channel, has none.'),
  overall: z
    .array(returned)
    .describe('The cohorts together, without partial weeks, and early ones if there are others.'),
  savedOnly,
});

export const nextWeekShape = returned
  .extend({
    missing: z
      .enum([...missingReason.options, 'too_early'])
      .optional()
      .describe('As for other figures, or `too_early`: the week after its starts has not ended.'),
    weeks: z.array(monday).describe('The weeks whose starts it is about.'),
  })
  .describe('The share of those who started from the channel who came back in the next calendar week.');

const funnelRow = z.object({
  step: z.string().describe('As it was asked for.'),
  users: z.number().nullable().describe('Those who did the first step and this one in the range, in any order.'),
  margin: z.number().nullable(),
  share: z.number().nullable().describe('Of the first step’s users, from 0 to 1. Null also where there are none.'),
  shareMargin: z.number().nullable(),
  missing: missingReason.optional(),
  isPartial: z.boolean().describe('On some days this step had no count of its own, so `users` may be too low.'),
});

export const botFunnel = z.object({
  rows: z.array(funnelRow),
  availableFrom: z.iso
    .date()
    .nullable()
    .describe('Where early days of the range have expired or were not measured, the first day after them.'),
  savedOnly,
});

export type FunnelRow = z.output<typeof funnelRow>;
export type BotFunnel = z.output<typeof botFunnel>;
export type Returned = z.output<typeof returned>;
export type Cohort = z.output<typeof cohort>;
export type BotCohorts = z.output<typeof botCohorts>;
export type NextWeek = z.output<typeof nextWeekShape>;
