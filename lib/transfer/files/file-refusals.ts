/** What can be wrong with a file as a whole. The words are among the pages' messages, so that a page can give them in any language. */
import { filled, refusal, type RefusalCode } from '@/lib/transfer/refusal';
import english from '@/messages/en/transfer.json';

const CODES = {
  cutShort: 'damaged_file',
  lockedZip: 'damaged_file',
  wrongChecksum: 'damaged_file',
  damagedZip: 'damaged_file',
  brokenJson: 'damaged_file',
  brokenJsonLine: 'damaged_file',
  unpacksTooLarge: 'file_too_large',
  tooManyFiles: 'file_too_large',
  jsonTooLarge: 'file_too_large',
  tooManyNames: 'file_too_large',
  sumTooLarge: 'bad_count',
  workbook: 'workbook',
  archive: 'misplaced_archive',
  umamiSummary: 'umami_summary',
  emptyFile: 'empty_file',
  noRows: 'empty_file',
  noPlausibleRows: 'empty_file',
  noTableInZip: 'unknown_format',
  tar: 'unknown_format',
  database: 'unknown_format',
  form: 'unknown_format',
  partOfExport: 'unknown_format',
  newerGoatcounterJson: 'unknown_format',
  otherGoogleReport: 'unknown_format',
  severalTables: 'unknown_format',
  notATable: 'unknown_format',
  noUserColumn: 'unknown_format',
  severalUserTables: 'unknown_format',
  noUsers: 'empty_file',
} satisfies Record<string, RefusalCode>;

export type FileCause = keyof typeof CODES;

/** `values` fill the cause's message, and are the refusal's `details` with it. */
export function fileRefusal(cause: FileCause, values: Record<string, string | number> = {}): Error {
  return refusal(CODES[cause], filled(english.fileRefusals[cause], values), { cause, ...values });
}
