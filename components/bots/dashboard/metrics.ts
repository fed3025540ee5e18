/** The numbers of a bot's `stats` that a headline shows and the main chart draws. */
import { counted, countedInBursts, shareOf, type Measure } from '@/components/dashboard/change';
import type { BotDay, BotStats, Rate } from '@/lib/bots/model/shapes';

export type Metric = 'users' | 'users7' | 'users30' | 'newUsers' | 'retention' | 'events' | 'duplicates';

export function isExact(metric: Metric): metric is 'events' | 'duplicates' {
  return metric === 'events' || metric === 'duplicates';
}

export function readMetric(figures: BotStats | BotDay, metric: Metric): Rate | null {
  if (isExact(metric)) return { value: figures[metric], margin: 0 };
  if (metric === 'retention') return figures.return1;
  if (metric !== 'users') return figures[metric];
  return figures.users === null ? null : { value: figures.users, margin: figures.usersMargin ?? 0 };
}

/** For telling a change from chance. */
export function measureOf(stats: BotStats, metric: Metric): Measure | null {
  const { value = null, margin = 0 } = readMetric(stats, metric) ?? {};
  if (value === null) return null;
  if (metric === 'events') return countedInBursts(value, stats.userDays);
  // A margin is two standard errors.
  const error = margin / 2;
  if (metric === 'retention') return { value, variance: shareOf(value, stats.userDays).variance + error ** 2 };
  return counted(value, error / Math.max(1, value));
}
