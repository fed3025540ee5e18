/** What can be wrong with a row. The words are among the pages' messages, so that a page can give them in any language. */
import { excerpt, filled, refusal, type RefusalCode } from '@/lib/transfer/refusal';
import english from '@/messages/en/transfer.json';
import { placeOf } from './refusal-place';
import { startLine, type Row, type Table } from './table';

const CODES = {
  notCount: 'bad_count',
  unitsOrThousands: 'bad_count',
  countTooLarge: 'bad_count',
  timeForCount: 'bad_count',
  notDate: 'bad_date',
  afterPeriod: 'bad_date',
  notDateInOrder: 'bad_date',
  noDate: 'bad_date',
  futureDate: 'bad_date',
  earlyDate: 'bad_date',
  ambiguousDate: 'ambiguous_date',
  notFlag: 'bad_row',
  lineBreak: 'bad_row',
  notPath: 'bad_row',
  notAddress: 'bad_row',
  repeatedColumn: 'bad_row',
  otherSeparator: 'bad_row',
  tooManyCells: 'bad_row',
  rowTooLong: 'bad_row',
  openQuote: 'bad_row',
  folder: 'bad_row',
  comparison: 'bad_row',
  unknownPage: 'bad_row',
  secondSite: 'several_sites',
  newerGoatcounter: 'unknown_format',
  noViewsColumn: 'unknown_format',
  noDateColumn: 'unknown_format',
  noSuchColumn: 'unknown_format',
  chosenTwice: 'unknown_format',
  noFirstSeenColumn: 'unknown_format',
  notUserId: 'bad_row',
  roundedUserId: 'bad_row',
  rowNumber: 'bad_row',
  tooFewCells: 'bad_row',
} satisfies Record<string, RefusalCode>;

type Values = Record<string, string | number>;

/** The `details` of a refusal that is about a row. Lines and columns count from 1. In a JSON document, `record` repeats `line`, which counts its records. */
export interface RowRefusal extends Values {
  cause: keyof typeof CODES;
  file: string;
  line: number;
}

/** `column` is null where the whole row is wrong. `values` fill the cause's message. */
export function rowRefusal(
  cause: RowRefusal['cause'],
  table: Table,
  row: Row,
  column: number | null,
  values: Values = {},
): Error {
  const refused: RowRefusal = {
    cause,
    file: table.member.name,
    line: startLine(row),
    ...(table.records !== undefined && { record: row.line }),
    ...(column !== null && {
      column: column + 1,
      heading: excerpt(table.header.cells[column]?.trim() ?? ''),
      cell: excerpt(row.cells[column]?.trim() ?? ''),
    }),
    ...values,
  };
  const words = english.rowRefusals;
  const message = words[placeOf(refused)].replace('{problem}', words[cause]);
  return refusal(CODES[cause], filled(message, refused), refused);
}
