import { stripVTControlCharacters } from 'node:util';
import type { Log } from '@/lib/common/log';

/** The frames of the outermost error. Those of its causes are indented further. */
const FRAME = /^ {4}at .*/gm;

/**
 * Logs what Next or another library has printed with one call to the console, so that every line of the log is JSON.
 * Only the words before any `{` and the stack are kept: an error is printed with its properties, and drivers attach
 * the failed command's arguments, which may be anything.
 */
export function logPrinted(log: Log, printed: string): void {
  const text = stripVTControlCharacters(printed);
  const message = text.replace(/(\{|\n {4}at )[^]*/, '').trim();
  const stack = text.match(FRAME)?.map((frame) => frame.replace(/ \{$/, ''));
  if (!message && !stack) return;
  const err = Object.assign(new Error(message), { stack: stack && [message, ...stack].join('\n') });
  log[stack ? 'error' : 'warn']({ err }, 'The dashboard reported a problem');
}
