import { z } from 'zod';

const known = z.number().nullable();

/** What the sketches said about a day: the columns of BotDay. Null where a sketch that a figure needs had expired. */
export const dayFigures = z.object({
  users: z.number(),
  users7: known,
  users30: known,
  knownUsers: known,
  newUsers: known,
  withDayBefore: known,
  withWeekBefore: known,
});
export type DayFigures = z.output<typeof dayFigures>;
