import { compare } from '@/lib/bots/queries/comparison';
import { shareOf } from '@/lib/bots/queries/overlap';
import {
  addElement,
  emptyRegisters,
  estimate,
  mergeRegisters,
  type Registers,
} from '@/lib/bots/store/sketch/registers';
import type { BenchLine, Finding } from './line';

/** The users of a group, and of the later week besides them. */
const SIZES = [
  [10, 1_000],
  [300, 1_500],
  [300, 10_000],
  [300, 100_000],
  [2_000, 100_000],
  [5_000, 300_000],
] as const;
const TRUE_SHARES = [0, 0.05, 0.3, 0.9];
const TRIALS = 250;

function withUsers(base: Registers, prefix: string, count: number): Registers {
  const registers = base.slice();
  for (let user = 0; user < count; user++) addElement(registers, `${prefix}:${user}`);
  return registers;
}

function bySubtraction(group: Registers, week: Registers): number {
  const union = week.slice();
  mergeRegisters(union, group);
  return Math.max(0, Math.min(1, 1 - (estimate(union) - estimate(week)) / estimate(group)));
}

const points = (gaps: number[]): string => ((Math.hypot(...gaps) / Math.sqrt(gaps.length)) * 100).toFixed(1);

/** Each trial is another group beside the same others. */
function measureOverlap(size: number, others: number, trials: number): Finding {
  const strangers = withUsers(emptyRegisters(), 'other', others);
  const all = TRUE_SHARES.flatMap((share) =>
    Array.from({ length: trials }, (_, trial) => {
      const back = Math.round(size * share);
      const group = withUsers(emptyRegisters(), `${share}:${trial}`, size);
      const week = withUsers(strangers, `${share}:${trial}`, back);
      return { truth: back / size, found: shareOf([compare(group, week)]), subtracted: bySubtraction(group, week) };
    }),
  );
  const shown = all.flatMap(({ truth, found }) => (found ? { gap: found.value - truth, margin: found.margin } : []));
  const within = shown.filter(({ gap, margin }) => Math.abs(gap) <= margin + 1e-9).length;
  return {
    work: `Share of ${size.toLocaleString('en')} users beside ${others.toLocaleString('en')}, ${all.length} groups`,
    measured: shown.length ? `${points(shown.map(({ gap }) => gap))} points root mean square` : 'too few to tell',
    baseline: `${points(all.map(({ truth, subtracted }) => subtracted - truth))} points by subtracting counts`,
    result: `${shown.length} shown, ${within} of them within the margin`,
    target: 'at least 90% of those shown',
    holds: within >= 0.9 * shown.length,
  };
}

export const lines: BenchLine[] = [
  {
    name: 'bot-overlap',
    run: async ({ quick }) =>
      (quick ? SIZES.slice(0, 2) : SIZES).map(([size, others]) => measureOverlap(size, others, quick ? 25 : TRIALS)),
  },
];
