import { createHasher } from '@/lib/bots/model/hasher';
import { countMargin, STANDARD_ERROR } from '@/lib/bots/queries/margins';
import { addElement, emptyRegisters, estimate } from '@/lib/bots/store/sketch/registers';
import type { BenchLine, Finding } from './line';

/** Users, and how many independent sketches of that size are made. */
const SIZES = [
  [100, 1_000],
  [1_000, 300],
  [10_000, 100],
  [100_000, 30],
  [1_000_000, 10],
] as const;

const percent = (share: number): string => `${(share * 100).toFixed(2)}%`;

/** Each trial is another bot, so its pseudonyms are independent of the others'. A sketch is read as it grows. */
function measureError(sizes: readonly (readonly [number, number])[]): Finding[] {
  const hasher = createHasher('a secret');
  const gaps = new Map<number, number[]>(sizes.map(([users]) => [users, []]));
  for (let trial = 0; trial < (sizes[0]?.[1] ?? 0); trial++) {
    const registers = emptyRegisters();
    let added = 0;
    for (const [users] of sizes.filter(([, trials]) => trial < trials)) {
      while (added < users) addElement(registers, hasher.pseudonym(`bot${trial}`, String(5_000_000_000 + added++)));
      gaps.get(users)?.push(estimate(registers) - users);
    }
  }
  return [...gaps].map(([users, found]) => {
    const typical = Math.hypot(...found) / Math.sqrt(found.length) / users;
    const worst = Math.max(...found.map(Math.abs)) / users;
    const within = found.filter((gap) => Math.abs(gap) <= countMargin(users + gap)).length;
    // Three standard errors of a standard error that is measured on this many trials.
    const most = STANDARD_ERROR * (1 + 3 / Math.sqrt(2 * found.length));
    return {
      work: `Error at ${users.toLocaleString('en')} users, ${found.length} sketches`,
      measured: `${percent(typical)} root mean square, ${percent(worst)} at worst`,
      baseline: `${percent(STANDARD_ERROR)}, theory`,
      result: `${within} of ${found.length} within the margin shown`,
      target: `at most ${percent(most)}`,
      holds: typical <= most,
    };
  });
}

export const lines: BenchLine[] = [
  { name: 'bot-error', run: async ({ quick }) => measureError(quick ? SIZES.slice(0, 2) : SIZES) },
];
