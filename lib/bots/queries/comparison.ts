/**
 * What share of one sketch's users is also in another. `|A| + |B| − |A ∪ B|` would carry the error of the larger set,
 * so the registers are compared one by one instead.
 *
 * A register's rank was set by one member of the group, and that user sets the same rank in every sketch. Where the
 * other sketch has a lower rank, the user is surely not in it. Where it has the same, the user is in it, or a stranger
 * drew that rank by chance, which can be allowed for. Where it has a higher one, the user is hidden. The users who are
 * not hidden are a random sample of the group: all of it in a small bot, and about one in ten beside 100,000 others.
 *
 * Chances follow the Poisson model of Otmar Ertl, arXiv:1702.01284. A load is users per register.
 */
import { emptyRegisters, estimate, MAX_RANK, REGISTER_COUNT, type Registers } from '@/lib/bots/store/sketch/registers';
import { sum } from '@/lib/common/lists';

/** By rank, the chance that a user draws it, which is also the chance of drawing a higher one. */
export const RANK_CHANCES = Float64Array.from({ length: MAX_RANK + 1 }, (_, rank) => 2 ** -rank);
const NOBODY = emptyRegisters();

/** How many registers have the rank that is drawn with this chance. */
interface RankCount {
  chance: number;
  count: number;
}

function rankCounts(histogram: Uint32Array): RankCount[] {
  const all = Array.from(histogram, (count, rank) => ({ chance: RANK_CHANCES[rank] as number, count }));
  return all.filter(({ count }) => count > 0);
}

/** Where a falling function crosses zero, or the end that is nearer to it. */
function solve(falling: (x: number) => number, low: number, high: number): number {
  for (let step = 0; step < 50; step++) {
    const middle = (low + high) / 2;
    if (falling(middle) > 0) low = middle;
    else high = middle;
  }
  return (low + high) / 2;
}

interface Load {
  load: number;
  /** Of the load, which even a known number of users would leave uncertain by that number's own variance. */
  variance: number;
}

/** From how many registers were raised to each rank, and the `room` that is left: the sum of all registers' chances. */
export function likeliestLoad(histogram: Uint32Array, room: number): Load {
  const raised = rankCounts(histogram);
  if (!raised.length) return { load: 0, variance: 0 };
  const slope = (load: number): number =>
    sum(raised, ({ chance, count }) => (count * chance) / Math.expm1(load * chance)) - room;
  const load = solve(slope, 0, sum(raised, ({ count }) => count) / room);
  const information = sum(raised, ({ chance, count }) => count * (chance / (2 * Math.sinh((load * chance) / 2))) ** 2);
  return { load, variance: 1 / information };
}

/** The likeliest load of the users of `sketch` who are in neither of two others, from the registers that they raise. */
function loadBeyond(sketch: Registers, first: Registers, second: Registers): Load {
  const histogram = new Uint32Array(MAX_RANK + 1);
  let room = 0;
  for (let index = 0; index < REGISTER_COUNT; index++) {
    const rank = sketch[index] as number;
    const floor = Math.max(first[index] as number, second[index] as number);
    if (rank > floor) (histogram[rank] as number)++;
    room += RANK_CHANCES[Math.max(rank, floor)] as number;
  }
  return likeliestLoad(histogram, room);
}

export interface Comparison {
  /** The users of the group. Not a whole number where some were left out as known. */
  size: number;
  sizeVariance: number;
  /** How many of them are not hidden. With none, `share` says nothing. */
  sampled: number;
  /** Chance can take it outside 0 to 1. It is left there, so that an average of shares has no bias. */
  share: number;
  /** The variance of `share`, were this the true one. */
  varianceAt(share: number): number;
}

/** Compares the users of `group` who are not in `known` with `other`. */
export function compare(group: Registers, other: Registers, known?: Registers): Comparison {
  const histogram = new Uint32Array(MAX_RANK + 1);
  let absent = 0;
  for (let index = 0; index < REGISTER_COUNT; index++) {
    const rank = group[index] as number;
    const otherRank = other[index] as number;
    if (rank <= (known?.[index] ?? 0) || otherRank > rank) continue;
    (histogram[rank] as number)++;
    if (otherRank < rank) absent++;
  }
  const sample = rankCounts(histogram);
  const members = loadBeyond(group, known ?? NOBODY, NOBODY);
  const strangers = loadBeyond(other, known ?? NOBODY, group);
  const population = members.load * REGISTER_COUNT;

  /** That no member with this rank is in the other sketch, as there can be several, and that no stranger drew it. */
  const absentChance = (chance: number, share: number): number =>
    (Math.exp(-strangers.load * chance) * Math.expm1((1 - share) * members.load * chance)) /
    Math.expm1(members.load * chance);
  const overSample = (share: number, term: (absence: number, chance: number) => number): number =>
    sum(sample, ({ chance, count }) => count * term(absentChance(chance, share), chance));
  const expectedAbsent = (share: number): number => overSample(share, (absence) => absence);

  function varianceAt(share: number): number {
    const step = 0.001;
    const slope = (expectedAbsent(share - step) - expectedAbsent(share + step)) / (2 * step);
    const ofSample = overSample(share, (absence) => absence * (1 - absence));
    const ofStrangers = strangers.variance * overSample(share, (absence, chance) => absence * chance) ** 2;
    // The question is about these very users, so a sample that holds them all has no error.
    return Math.max(0, (ofSample + ofStrangers) / slope ** 2 - (share * (1 - share)) / population);
  }

  return {
    // The same count as the other lists show, where there is one.
    size: known ? population : estimate(group),
    sizeVariance: Math.max(0, members.variance * REGISTER_COUNT ** 2 - population),
    sampled: sum(sample, ({ count }) => count),
    share: solve((share) => expectedAbsent(share) - absent, -1, 1),
    varianceAt,
  };
}
