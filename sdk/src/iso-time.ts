const ISO_TIME = /^(\d{4}-\d{2}-\d{2})T\d{2}:\d{2}(?::\d{2}(?:[.,]\d{1,9})?)?(?:Z|[+-]\d{2}(?::?\d{2})?)$/;

/** Unix seconds, or undefined where the text is not a time in ISO 8601 with an offset. */
export function readIsoTime(text: string): number | undefined {
  const date = ISO_TIME.exec(text)?.[1];
  if (!date) return undefined;
  const time = Date.parse(text.replace(',', '.').replace(/(T.*[+-]\d{2})$/, '$1:00'));
  // Date.parse takes 30 February for a day in March.
  const isDate = !Number.isNaN(time) && new Date(date).toISOString().startsWith(date);
  return isDate ? time / 1000 : undefined;
}
