import { z } from 'zod';
import { sum } from '@/lib/common/lists';

export const codeCount = z.object({ code: z.number(), count: z.number() });
export type CodeCount = z.output<typeof codeCount>;

/** The counts of the codes from `from` to `to`, both included. */
export function countBetween(histogram: readonly CodeCount[], from: number, to = from): number {
  return sum(histogram, ({ code, count }) => (code >= from && code <= to ? count : 0));
}
