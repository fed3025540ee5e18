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

/** JSON lines on standard error, which leaves standard output to what the command itself says. */
export function createLogger(level: string): Log {
  return pino(
    {
      level,
      base: undefined,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      serializers: { err: describeError },
    },
    pino.destination({ fd: 2, sync: true }),
  );
}
