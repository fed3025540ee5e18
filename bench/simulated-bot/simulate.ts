/** Sends 60 days of a simulated bot to Footfall, and counts how many of its answers are right. */
import { MAX_BATCH_ITEMS, type BotIntake } from '@/lib/bots/intake/intake';
import { datesOf, daysOf, formatDay, type DayRange } from '@/lib/common/calendar';
import { chunksOf, sum } from '@/lib/common/lists';
import { MS_PER_DAY } from '@/lib/protocol/day';
import { ESTIMATES, exactSums, type Figure, type Question } from './comparisons';
import { CHANNEL_PREFIX, CHANNELS, DAILY_COST, SimulatedBot } from './traffic';
import { Truth } from './truth';

export const SIMULATED_DAYS = 60;
const FIRST_DAY = Date.UTC(2025, 0, 8) / MS_PER_DAY;

const days = (first: number, last: number): DayRange => ({ from: FIRST_DAY + first - 1, to: FIRST_DAY + last - 1 });
const ALL_DAYS = days(1, SIMULATED_DAYS);
const RANGES = [ALL_DAYS, days(31, 60), days(15, 28), days(41, 47), days(54, 60)];

export interface Footfall {
  intake: BotIntake;
  /** Calls below /api/v1 as the owner. */
  get(path: string): Promise<unknown>;
  post(path: string, body: object): Promise<unknown>;
  setTime(time: number): void;
}

export interface Score {
  hidden: number;
  shown: number;
  within: number;
}

export interface Outcome {
  /** The mean of the true daily users. */
  dailyUsers: number;
  sums: Score;
  estimates: Record<string, Score>;
}

/** Shares and costs are fractions, whose last bits depend on the order of the arithmetic. */
const ROUNDING = 1e-9;

function scoreOf(figures: readonly Figure[], rounding: number): Score {
  const shown = figures.filter(([value]) => value !== null && value !== undefined);
  const within = shown.filter(([value, margin, truth]) => Math.abs(Number(value) - truth) <= Number(margin) + rounding);
  return { hidden: figures.length - shown.length, shown: shown.length, within: within.length };
}

async function sendTraffic(footfall: Footfall, botId: string, bot: SimulatedBot): Promise<void> {
  for (const day of daysOf(ALL_DAYS)) {
    footfall.setTime((day + 1) * MS_PER_DAY);
    const traffic = bot.live(day);
    for (const format of ['updates', 'events'] as const) {
      for (const batch of chunksOf(traffic[format], MAX_BATCH_ITEMS))
        await footfall.intake.takeBatch(botId, format, batch);
    }
    for (const channel of CHANNELS)
      await footfall.post(`/bots/${botId}/costs`, {
        channel,
        date: formatDay(day),
        amount: DAILY_COST,
        currency: 'USD',
      });
  }
}

export async function simulate(footfall: Footfall, dailyUsers: number, seed: number): Promise<Outcome> {
  // Pseudonyms depend on the id, so each seed has sketches of its own.
  const id = `simulated_${dailyUsers}_${seed}`;
  const truth = new Truth();
  await footfall.post('/bots', {
    id,
    measureAudience: true,
    channelRules: [{ match: 'prefix', payload: CHANNEL_PREFIX }],
  });
  await sendTraffic(footfall, id, new SimulatedBot(dailyUsers, seed, truth));

  async function figuresOf(compare: (question: Question) => Promise<Figure[]>, ranges: DayRange[]): Promise<Figure[]> {
    const figures = [];
    for (const range of ranges) {
      const ask = <Reply>(route: string, query = {}): Promise<Reply> =>
        footfall.get(`/bots/${id}/${route}?${new URLSearchParams({ ...datesOf(range), ...query })}`) as Promise<Reply>;
      figures.push(...(await compare({ ask, range, truth })));
    }
    return figures;
  }

  const estimates: Outcome['estimates'] = {};
  for (const [name, compare] of Object.entries(ESTIMATES)) {
    // A cohort is the same in every range that holds its week, and should count once.
    estimates[name] = scoreOf(await figuresOf(compare, name === 'cohorts' ? [ALL_DAYS] : RANGES), ROUNDING);
  }
  const userDays = sum(daysOf(ALL_DAYS), (day) => truth.users('all', { from: day, to: day }).size);
  return { dailyUsers: userDays / SIMULATED_DAYS, sums: scoreOf(await figuresOf(exactSums, RANGES), 0), estimates };
}

export function totalOf(scores: readonly Score[]): Score {
  const total = (name: keyof Score): number => sum(scores, (score) => score[name]);
  return { hidden: total('hidden'), shown: total('shown'), within: total('within') };
}
