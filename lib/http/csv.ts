import { stringify } from 'csv-stringify/sync';

export type Cell = string | number | boolean | null | undefined;

export interface CsvTable {
  columns: readonly string[];
  rows: readonly (readonly Cell[])[];
}

/** Spreadsheets skip leading white space, and East Asian editions also start formulas at the full-width signs. */
const FORMULA = /^(\s*[=+\-@＝＋－＠]|[\t\r\n])/;
/** Text that would lose its spelling: `007`, `12345e67`, `1,5`, `50%`, `(1)`, `1/2`, `3-4`, `1:30`, `true`. */
const VALUE = /^\s*([$€£¥(]?[\d.,]*\d[\d.,]*(e[+-]?\d+)?[%)]?|\d{1,2}([-/:]\d{1,4}){1,2}|true|false)\s*$/i;

/** Quoting does not stop a spreadsheet from interpreting a cell. A leading apostrophe does. */
function asText(text: string): string {
  return FORMULA.test(text) || (text.length <= 64 && VALUE.test(text)) ? `'${text}` : text;
}

/** With a byte order mark, without which Excel reads the file in the system's legacy encoding. */
export function toCsv({ columns, rows }: CsvTable): string {
  return stringify([columns, ...rows] as Cell[][], {
    bom: true,
    record_delimiter: 'windows',
    // Where the list separator is a semicolon, an unquoted one would start a new cell, which could be a formula.
    quoted_match: /[;\t\r\n]/,
    cast: { string: asText, boolean: String },
  });
}

const MAX_NAME_LENGTH = 150;

/** The plain name is for clients that do not read RFC 6266's, which can hold any script. */
function contentDisposition(fileName: string): string {
  const plain = `attachment; filename="${fileName.replace(/[^\w.-]+/g, '-').slice(-MAX_NAME_LENGTH)}"`;
  const whole = [...fileName.replace(/[^\p{L}\p{M}\p{N}_.-]+/gu, '-')].slice(-MAX_NAME_LENGTH).join('');
  const encoded = encodeURIComponent(whole);
  return encoded === whole ? plain : `${plain}; filename*=UTF-8''${encoded}`;
}

export function attachmentHeaders(contentType: string, fileName: string): Record<string, string> {
  return {
    'content-type': contentType,
    'content-disposition': contentDisposition(fileName),
    'cache-control': 'no-store',
  };
}
