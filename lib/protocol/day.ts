/** Day numbers: days since 1970-01-01 on the calendar of a given time zone. */

export const MS_PER_DAY = 86_400_000;

const formatters = new Map<string, Intl.DateTimeFormat>();

/** The day that the instant `time` (Unix milliseconds) falls on in `timeZone`. */
export function dayNumber(time: number, timeZone: string): number {
  let formatter = formatters.get(timeZone);
  if (!formatter) {
    formatter = new Intl.DateTimeFormat('en-US', { timeZone });
    formatters.set(timeZone, formatter);
  }
  return Date.parse(formatter.format(time) + ' UTC') / MS_PER_DAY;
}
