import { plainText } from '@/lib/transfer/import/counts';
import { rowRefusal } from '@/lib/transfer/import/row-refusals';
import { cellAt, type Row } from '@/lib/transfer/import/table';
import { MONGODB_KEY, type UserTable } from './user-table';

/** pandas writes a column of ids as `5123456789.0` once one of them is missing. */
const NUMBER = /^\+?(-?[1-9]\d{0,19})(?:[.,]0{1,2})?$/;
/** As a spreadsheet formats a number. */
const GROUPED = /^-?[1-9]\d{0,2}(?:([,.' ’])\d{3})(?:\1\d{3}){0,5}(?:[.,]00?)?$/;
export const ROUNDED = /^-?\d([.,]\d+)?E\+?\d+$/i;
/** What events may give as a user, less what is a name, a handle or a session. */
const TEXT_ID = /^(?!@|s:)[!-~]{1,256}$/;
/** Telegram has hardly a user below this, and a table's own keys begin at 1. */
const LEAST_TELEGRAM_ID = 10_000;
const ABOUT_TELEGRAM = /^(telegram|tg)|chatid$/;

/** Gives the function that reads each row's id as the bot's events have it. It is empty where the row has none. */
export function userIdReader({ table, userId: column }: UserTable): (row: Row) => string {
  const key = table.keys[column] ?? '';
  // A plain `id` may be Telegram's or the table's own. So may a `user_id` beside a column such as `chat_id`.
  const isPlain = ['id', 'user', MONGODB_KEY].includes(key);
  const isVague = isPlain || (!ABOUT_TELEGRAM.test(key) && table.keys.some((other) => ABOUT_TELEGRAM.test(other)));
  /** Told by the first id, so that a row of totals or a stray name is not taken for a user. */
  let takesText: boolean | undefined;

  return (row) => {
    const text = plainText(cellAt(row, column));
    if (!text) return '';
    if (ROUNDED.test(text)) throw rowRefusal('roundedUserId', table, row, column);
    const number = GROUPED.test(text) ? text.replace(/[.,]00?$/, '').replace(/[^-\d]/g, '') : NUMBER.exec(text)?.[1];
    // In any row, as the latest users may come first.
    if (isVague && number && Math.abs(Number(number)) < LEAST_TELEGRAM_ID) {
      throw rowRefusal('rowNumber', table, row, column);
    }
    takesText ??= !isVague && !number && /[a-z]/i.test(text);
    if (number) return number;
    if (takesText && TEXT_ID.test(text)) return text;
    throw rowRefusal('notUserId', table, row, column);
  };
}
