/** Shapes that several routes share. */
import { z } from 'zod';
import { isTimeZone, MAX_RANGE_DAYS, parseDay, type DayRange } from '@/lib/common/calendar';
import { invalid } from '@/lib/common/errors';
import { MS_PER_DAY } from '@/lib/protocol/day';

const DEFAULT_RANGE_DAYS = 30;

/** Leaves room for earlier periods and whole weeks, whose dates need a four-digit year too. */
const EARLIEST_DAY = Date.UTC(1900, 0, 1) / MS_PER_DAY;

export const date = z.iso.date({ error: 'must be a date written YYYY-MM-DD' });

export const timeZone = z.string().refine(isTimeZone, 'must be an IANA time zone such as Europe/Berlin');

export const rangeQuery = z.object({
  from: date.optional().describe(`First day, included. Default: ${DEFAULT_RANGE_DAYS} days ending on \`to\`.`),
  to: date.optional().describe('Last day, included. Default: today.'),
});

export function resolveRange(query: z.output<typeof rangeQuery>, today: number): DayRange {
  const to = parseDay(query.to ?? '') ?? today;
  const from = parseDay(query.from ?? '') ?? to - DEFAULT_RANGE_DAYS + 1;
  if (from > to) throw invalid('from: must not be after `to`.');
  if (to - from >= MAX_RANGE_DAYS) throw invalid(`The range is longer than ${MAX_RANGE_DAYS} days.`);
  if (from < EARLIEST_DAY) throw invalid('from: must not be before the year 1900.');
  return { from, to };
}

export const resource = z.object({ kind: z.enum(['site', 'bot']), id: z.string().max(64) });

export const resourceList = z.array(resource).max(1_000);

/** For the body of a PATCH, and from there for `requireUnchanged`. */
export const expected = z
  .record(z.string().max(100), z.unknown())
  .optional()
  .describe('The values you last saw, by field. If a field that you change has another by now, the reply is 409.');

/** The reply of a route that has nothing else to say. */
export const done = z.object({ ok: z.literal(true) });
export const DONE = { ok: true } as const;
