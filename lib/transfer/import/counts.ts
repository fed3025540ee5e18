import { MAX_COUNT } from '@/lib/transfer/limits';
import { rowRefusal } from './row-refusals';
import { cellAt, type Row, type Table } from './table';

const NOTHING = /^(-{0,2}|[–—]|n\/?a|null|none|nan)$/i;
/** Digits in groups under one separator (Indian groups of two as well), then perhaps a fraction of zero. */
const GROUPED = /^([1-9]\d{0,2}([,.' ’_])(?:\d{2,3}\2)*\d{3})(?:(?!\2)[.,]0+)?$/;
const PLAIN = /^(\d+)(?:[.,]0*)?$/;

/** A cell without what spreadsheets add to keep it text: `'12`, `="12"`. Full-width digits become plain. */
export function plainText(text: string): string {
  return text
    .normalize('NFKC')
    .replace(/[\u200B-\u200F\uFEFF]/g, '')
    .replace(/^'|^="(.*)"$/, '$1')
    .trim();
}

/**
 * A count as people write it; null for an empty cell. A count is whole, so `1.234` can only be 1234. `1.000` is a
 * thousand only where the file shows, by its semicolons, that it was saved with a decimal comma.
 */
export function parseCount(cell: string, hasDecimalComma = false): number | null | 'ambiguous' | 'invalid' {
  if (/^\d+$/.test(cell)) return Number(cell);
  const text = plainText(cell).replace(/^\+(?=\d)/, '');
  if (NOTHING.test(text)) return null;
  if (/^[1-9]\d{0,2}\.000$/.test(text) && !hasDecimalComma) return 'ambiguous';
  // R writes 100000 as 1e+05.
  if (/^\d(\.\d+)?e\+?\d\d?$/i.test(text) && Number.isInteger(Number(text))) return Number(text);
  const digits = (GROUPED.exec(text) ?? PLAIN.exec(text))?.[1];
  return digits ? Number(digits.replace(/\D/g, '')) : 'invalid';
}

export function readCount(table: Table, row: Row, column: number | undefined): number | null {
  if (column === undefined) return null;
  const count = parseCount(cellAt(row, column), table.delimiter === ';');
  if (count === 'invalid') throw rowRefusal('notCount', table, row, column);
  if (count === 'ambiguous') throw rowRefusal('unitsOrThousands', table, row, column);
  if (count !== null && count > MAX_COUNT) throw rowRefusal('countTooLarge', table, row, column, { max: MAX_COUNT });
  return count;
}

/** 0 and 1, or true and false. Any other number is true: GoatCounter gives the reason why a hit is a bot's. */
export function readFlag(table: Table, row: Row, column: number | undefined): boolean {
  const text = cellAt(row, column);
  if (/^(|f|false|no?)$/i.test(text)) return false;
  if (/^(t|true|y|yes)$/i.test(text)) return true;
  const number = parseCount(text);
  if (typeof number === 'number') return number > 0;
  throw rowRefusal('notFlag', table, row, column ?? null);
}
