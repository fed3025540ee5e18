import { z } from 'zod';
import { missingReason, savedOnly } from './shapes';

export const AUDIENCE_FACETS = ['language', 'premium', 'chat'] as const;
export type AudienceFacet = (typeof AUDIENCE_FACETS)[number];

export const botAudience = z.object({
  rows: z
    .array(
      z.object({
        name: z.string().describe('A language tag; `yes` or `no`; `private`, `group` or `channel`.'),
        users: z.number().nullable(),
        usersMargin: z.number().nullable(),
        usersMissing: missingReason.optional(),
        events: z.number(),
      }),
    )
    .describe('The most users first. One person can be in several.'),
  measureAudience: z.boolean().describe('Whether it is being counted now. What was counted before stays.'),
  measured: z
    .object({
      from: z.iso.date(),
      to: z.iso.date(),
      daysLeftOut: z.number().describe('Days of the range that had users and are in no row.'),
    })
    .nullable()
    .describe('The first and the last day of the range on which it was counted. Null where there is none.'),
  savedOnly,
});

export type BotAudience = z.output<typeof botAudience>;
