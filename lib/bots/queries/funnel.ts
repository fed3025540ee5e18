/** Of the users who did a first step in a range, how many did each other step in it. Sketches keep no order. */
import { BEYOND_START, PAYERS } from '@/lib/bots/model/counters';
import type { FunnelStep } from '@/lib/bots/model/funnel-steps';
import type { BotFunnel, FunnelRow } from '@/lib/bots/model/retention-shapes';
import type { BotScope } from '@/lib/bots/model/scope';
import type { Estimate, MissingReason } from '@/lib/bots/model/shapes';
import { ALL_USERS } from '@/lib/bots/model/sketch-ref';
import { estimate, type Registers } from '@/lib/bots/store/sketch/registers';
import { listUnmeasuredDays } from '@/lib/bots/store/sql/counters';
import { listDaysWithUsers } from '@/lib/bots/store/sql/days';
import { readDayUnions } from '@/lib/bots/store/sql/sketch-unions';
import { formatDay, type DayRange } from '@/lib/common/calendar';
import { countMargin } from './margins';
import { usersInBoth, usersOnlyIn } from './overlap';
import { readNameCoverage } from './step-coverage';

const PLAIN_FIELDS = { users: ALL_USERS, paid: PAYERS, only_start: BEYOND_START };

const fieldOf = (step: FunnelStep): string => ('name' in step ? `${step.type}:${step.name}` : PLAIN_FIELDS[step.type]);

/** Every version has made these sketches. */
const isAlwaysMeasured = ({ type }: FunnelStep): boolean => type === 'users' || type === 'channel';

interface StepUsers {
  step: FunnelStep;
  users: Registers;
  /** The step's events where they are known, which its users cannot outnumber. */
  atMost: number;
  isPartial: boolean;
  missing?: MissingReason;
}

function countOf({ users, atMost }: StepUsers): Estimate {
  const value = Math.min(atMost, estimate(users));
  return { value, margin: countMargin(value) };
}

function overlapOf(first: StepUsers, other: StepUsers): Estimate | null {
  if (other.step.type === 'only_start') return usersOnlyIn(first.users, other.users);
  // One set holds the other, so there is no overlap to estimate.
  if (other.step.type === 'users' || fieldOf(first.step) === fieldOf(other.step)) return countOf(first);
  if (first.step.type === 'users') return countOf(other);
  return usersInBoth(first.users, other.users);
}

function rowOf(first: StepUsers, own: StepUsers): FunnelRow {
  const missing = first.missing ?? own.missing;
  const overlap = missing ? null : overlapOf(first, own);
  const row = { step: own.step.text, users: null, margin: null, share: null, shareMargin: null, isPartial: false };
  if (!overlap) return { ...row, missing: missing ?? 'too_few' };

  const whole = countOf(first);
  const users = Math.min(overlap.value, whole.value, own.atMost);
  const counted = { ...row, users, margin: overlap.margin, isPartial: own.isPartial };
  if (!whole.value) return counted;
  const share = users / whole.value;
  const shareMargin = own === first ? 0 : Math.min(1, Math.hypot(overlap.margin, share * whole.margin) / whole.value);
  return { ...counted, share, shareMargin };
}

export async function readFunnel(
  scope: BotScope,
  range: DayRange,
  steps: readonly FunnelStep[],
): Promise<Omit<BotFunnel, 'savedOnly'>> {
  const { db, botId, horizon } = scope;
  const [expiredDays, unmeasuredDays] = await Promise.all([
    listDaysWithUsers(db, botId, { from: range.from, to: Math.min(range.to, horizon.day - 1) }),
    steps.every(isAlwaysMeasured) ? [] : listUnmeasuredDays(db, botId, range),
  ]);
  const wanted = expiredDays.length ? [] : steps.map((step) => ({ field: fieldOf(step), ...range }));
  const unions = await readDayUnions(db, botId, wanted);

  async function usersOf(step: FunnelStep, index: number): Promise<StepUsers> {
    const found = { step, users: unions[index] as Registers, atMost: Infinity, isPartial: false };
    if (expiredDays.length) return { ...found, missing: 'expired' };
    if (unmeasuredDays.length && !isAlwaysMeasured(step)) return { ...found, missing: 'not_measured' };
    if (!('name' in step)) return found;
    const { events, hasHoles } = await readNameCoverage(scope, range, step.type, step.name);
    return { ...found, atMost: events, isPartial: hasHoles, missing: hasHoles && !events ? 'not_measured' : undefined };
  }

  const all = await Promise.all(steps.map(usersOf));
  const lastUnusable = Math.max(...expiredDays, ...unmeasuredDays);
  const hasUsablePart = lastUnusable >= range.from && lastUnusable < Math.min(range.to, scope.today);
  return {
    rows: all.map((each) => rowOf(all[0] ?? each, each)),
    availableFrom: hasUsablePart ? formatDay(lastUnusable + 1) : null,
  };
}
