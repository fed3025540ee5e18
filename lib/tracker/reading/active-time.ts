/** Times one view. It needs no timer: what has passed is added whenever something happens. */
import { MAX_SECONDS_A_VIEW } from '@/lib/protocol/reading';

/** Time goes on for this long after the reader's last input. */
const IDLE_AFTER_MS = 120_000;

export interface ActiveTime {
  /** Starts the time, or keeps it going: the page was shown, or the reader did something. */
  run(): void;
  pause(): void;
  seconds(): number;
}

/** Paused at first. */
export function createActiveTime(): ActiveTime {
  let totalMs = 0;
  let lastInputAt: number | undefined;

  function elapsedMs(): number {
    return totalMs + (lastInputAt === undefined ? 0 : Math.min(IDLE_AFTER_MS, performance.now() - lastInputAt));
  }

  return {
    run() {
      totalMs = elapsedMs();
      lastInputAt = performance.now();
    },
    pause() {
      totalMs = elapsedMs();
      lastInputAt = undefined;
    },
    seconds: () => Math.min(MAX_SECONDS_A_VIEW, elapsedMs() / 1000),
  };
}
