import { parseDate } from './date-text';

export interface StatedPeriod {
  from: number;
  to: number;
}

/**
 * From the last dates in the comments above a table. Google writes `# 20250101-20250131`, or `# Start date: 20250101`
 * and `# End date: …` in its user's language.
 */
export function statedPeriod(preamble: string): StatedPeriod | undefined {
  const lines = preamble.split('\n').filter((line) => /^\s*"?#.*(date|日期|\b\d{8}\b)/i.test(line));
  const written = lines.join(' ').match(/\b\d{4}-?\d\d-?\d\d\b/g) ?? [];
  const [from, to] = written.slice(-2).map((text) => parseDate(text)?.day);
  return from !== undefined && to !== undefined && from <= to ? { from, to } : undefined;
}
