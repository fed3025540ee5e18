/**
 * SQLite's lock has no queue, so transactions that follow each other without a gap would keep the other thread out for
 * good. A thread therefore pauses between them, for a share of the time that it held the lock.
 */
import { setTimeout as sleep } from 'node:timers/promises';

const PAUSE_SHARE = 0.15;
/** Nobody waits for an import or a deletion, so those leave the lock free for as long as they held it. */
const STEP_PAUSE_SHARE = 1;
/** A shorter pause is too brief for the other thread to notice, and is added to the next. */
const MIN_PAUSE_MS = 3;
const MAX_PAUSE_MS = 50;

export class LockPacer {
  private pauseMs = 0;
  private releasedAt = 0;

  /** Call before taking the lock. The time since its release counts as a pause. */
  async pauseIfDue(): Promise<void> {
    this.pauseMs = Math.max(0, this.pauseMs - (performance.now() - this.releasedAt));
    if (this.pauseMs < MIN_PAUSE_MS) return;
    await sleep(Math.min(this.pauseMs, MAX_PAUSE_MS));
    this.pauseMs = 0;
  }

  noteRelease(lockedAt: number, isStep: boolean): void {
    this.releasedAt = performance.now();
    this.pauseMs += (this.releasedAt - lockedAt) * (isStep ? STEP_PAUSE_SHARE : PAUSE_SHARE);
  }
}
