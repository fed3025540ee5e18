/** What the middleware tells the operator, and how often. */

export interface FootfallProblem {
  /**
   * - `delivery`: a batch did not arrive and will be sent again. Nothing is lost yet.
   * - `dropped`: the queue was full, so updates were given up.
   * - `rejected`: updates could not be read, Footfall would not take them, or `track` was called wrongly.
   */
  code: 'delivery' | 'dropped' | 'rejected';
  /** How many updates are lost, or for `delivery` waiting. */
  count: number;
  /** Holds nothing of an update. */
  message: string;
}

export type ProblemHandler = (problem: FootfallProblem) => unknown;

const WARNING_INTERVAL_MS = 60_000;

/** Writes each kind of problem to the console once a minute at most, so that an outage does not flood the log. */
export function warnSparingly(now: () => number): ProblemHandler {
  const warnedAt = new Map<string, number>();
  return ({ code, message }) => {
    if (now() - (warnedAt.get(code) ?? -Infinity) < WARNING_INTERVAL_MS) return;
    warnedAt.set(code, now());
    console.warn(`footfall: ${message}`);
  };
}

/** A handler that throws or rejects must not take the bot down. */
export function harmless(handler: ProblemHandler): (problem: FootfallProblem) => void {
  return (problem) => void new Promise((resolve) => resolve(handler(problem))).catch(() => {});
}

/** Node's fetch says only "fetch failed", and keeps the reason in `cause`. */
export function describeFailure(error: unknown): string {
  const { message, cause } = Object(error) as { message?: string; cause?: { code?: string; message?: string } };
  return cause?.code ?? cause?.message ?? message ?? String(error);
}
