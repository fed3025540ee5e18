import pino from 'pino';
import type { Log } from '@/lib/common/log';

/** Only these parts of an error: drivers attach the failed command's arguments, which may be anything. */
function describeError(error: unknown): object {
  if (!(error instanceof Error)) return { message: String(error) };
  return {
    type: error.name,
    code: 'code' in error ? error.code : undefined,
    message: error.message,
    stack: error.stack,
  };
}

const LINES_A_SECOND = 5;

/**
 * An outage fails thousands of requests a second, all alike. Beyond a few a second such lines are only counted, and the
 * next one written says how many were `skipped`.
 */
export function withoutFloods(log: Log): Log {
  const seconds = new Map<string, { startedAt: number; written: number; skipped: number }>();
  const limited = (level: keyof Log) => (fields: object, message: string) => {
    const now = performance.now();
    let second = seconds.get(message);
    if (!second || now - second.startedAt >= 1_000) {
      seconds.set(message, (second = { startedAt: now, written: 0, skipped: second?.skipped ?? 0 }));
    }
    if (++second.written > LINES_A_SECOND) return void second.skipped++;
    log[level](second.skipped ? { ...fields, skipped: second.skipped } : fields, message);
    second.skipped = 0;
  };
  return { info: limited('info'), warn: limited('warn'), error: limited('error') };
}

/** JSON lines on standard error, which leaves standard output to what the command itself says. */
export function createLogger(level: string): Log {
  // A log on a full disk or a closed pipe must not stop the counting.
  const destination = pino.destination({ fd: 2, sync: true, maxLength: 1_000_000 }).on('error', () => {});
  const logger = pino(
    {
      level,
      base: undefined,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      serializers: { err: describeError },
    },
    destination,
  );
  return withoutFloods(logger);
}
