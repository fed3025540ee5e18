/** What this thread has done since it started, for monitoring. Labels are fixed words, never a caller's text. */
export interface Meter {
  /** A report was committed. */
  accepted(): void;
  refused(reason: string): void;
  committed(seconds: number): void;
  queueChanged(depth: number): void;
  botEvents(outcome: 'accepted' | 'duplicate' | 'rejected', count: number): void;
  storeFailed(store: 'database' | 'redis'): void;
  /** Everything above in Prometheus's text format. */
  render(): Promise<string>;
}
