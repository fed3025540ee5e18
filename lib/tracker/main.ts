/** The script that sites embed. scripts/tracker-build.ts builds it, with a guard against running twice. */
import { standInForBusuanzi, turnAwayBusuanziCalls } from './busuanzi';
import { watchCounters } from './counters';
import type { TrackerFeatures } from './settings';
import { startParts } from './start-parts';
import { watchViews } from './views';

declare const FEATURES: TrackerFeatures;

if (FEATURES.parts) startParts();
watchViews();
if (FEATURES.counters) {
  standInForBusuanzi();
  watchCounters();
} else {
  turnAwayBusuanziCalls();
}
