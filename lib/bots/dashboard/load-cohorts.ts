import { readCohorts } from '@/lib/bots/queries/cohorts';
import { lastWeeksFrom } from '@/lib/bots/queries/weeks';
import type { DashboardRequest } from './data';
import type { CohortsData } from './retention-data';

/** A short range would have no week that has been followed for long. */
const MIN_WEEKS = 8;

export function loadCohorts({ reader, range }: DashboardRequest, channel?: string): Promise<CohortsData> {
  const from = Math.min(range.from, lastWeeksFrom(range.to, MIN_WEEKS));
  return readCohorts(reader.scope, { from, to: range.to }, channel);
}
