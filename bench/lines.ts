import { lines as botError } from './bot-error';
import { lines as botMemory } from './bot-memory';
import { lines as botOutcomes } from './bot-outcomes';
import { lines as botOverlap } from './bot-overlap';
import { lines as bots } from './bots';
import { lines as build } from './build';
import { lines as dashboardLatency } from './dashboard-latency';
import { lines as importing } from './import';
import { lines as importUsers } from './import-users';
import type { BenchLine } from './line';
import { lines as memory } from './memory';
import { lines as outages } from './outages';
import { lines as queries } from './queries';
import { lines as reportRate } from './report-rate';

export const lines: BenchLine[] = [
  ...reportRate,
  ...memory,
  ...dashboardLatency,
  ...outages,
  ...queries,
  ...importing,
  ...importUsers,
  ...bots,
  ...botError,
  ...botOverlap,
  ...botOutcomes,
  ...botMemory,
  ...build,
];
