import { RequestError } from '@/lib/common/errors';

export type RefusalCode =
  | 'empty_file'
  | 'damaged_file'
  | 'unknown_format'
  | 'workbook'
  | 'umami_summary'
  | 'several_sites'
  | 'misplaced_archive'
  | 'bad_row'
  | 'bad_count'
  | 'bad_date'
  | 'ambiguous_date'
  | 'file_too_large'
  | 'not_an_archive'
  | 'newer_version';

/** The file was received, and cannot be used. */
export function refusal(code: RefusalCode, message: string, details?: object): RequestError {
  return new RequestError(422, code, message, undefined, details);
}

/** A piece of a file, fit to stand in a one-line message. */
export function excerpt(text: string): string {
  return (text.length > 40 ? `${text.slice(0, 40)}…` : text).replace(/\p{Cc}/gu, ' ');
}

/** An English message with its `{names}` filled in. A `command` to be copied follows it. */
export function filled(message: string, values: Record<string, string | number>): string {
  const text = message.replace(/\{(\w+)\}/g, (_, name: string) => String(values[name]));
  return values.command ? `${text} ${values.command}` : text;
}

export function quoted(text: string): string {
  return `"${excerpt(text)}"`;
}
