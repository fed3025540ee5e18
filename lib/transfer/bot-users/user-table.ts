/** Finds the table of users in an upload, as a database's client or a script printed it. */
import type { Encoding } from '@/lib/common/encodings';
import { fileRefusal } from '@/lib/transfer/files/file-refusals';
import type { HeldFile } from '@/lib/transfer/files/held-file';
import { TextMember } from '@/lib/transfer/files/text-member';
import { unpack } from '@/lib/transfer/files/unpack';
import { headings } from '@/lib/transfer/import/column-names';
import { checkDistinct, checkWidth } from '@/lib/transfer/import/read-table';
import { rowRefusal } from '@/lib/transfer/import/row-refusals';
import { cellAt, filledCells, findColumn, isComment, type Row, type Table } from '@/lib/transfer/import/table';
import { openTables } from '@/lib/transfer/import/tables-in-file';

/** Stands for `_id`, which would otherwise be one name with the `id` that a document may also have. */
export const MONGODB_KEY = 'mongodbid';

/** Headings of a column that holds whatever followed /start. */
export const PAYLOAD_HEADINGS = headings('start_param, start_payload, deep_link');

const COLUMN_NAMES = {
  // Beside a column that names Telegram, `user_id` and `id` are the database's own keys.
  userId: headings(`telegram_id, telegram_user_id, tg_id, tg_user_id, user_id, uid, 用户ID,
    telegram_chat_id, tg_chat_id, chat_id, id, user, ${MONGODB_KEY}`),
  firstSeen: headings(`first_seen, first_seen_at, first_visit, joined_at, joined, join_date, date_joined, registered_at,
    registered, registration_date, reg_date, signup_date, started_at, created_at, created, created_on, date_created,
    create_time, 首次使用, 首次使用时间, 注册时间, 创建时间`),
  lastSeen: headings(`last_seen, last_seen_at, last_active, last_active_at, last_activity, last_activity_at, last_visit,
    last_message_at, last_interaction, 最后使用, 最后使用时间, 最后活跃时间`),
  channel: [...headings('channel, source, utm_source, campaign, 渠道, 来源'), ...PAYLOAD_HEADINGS],
};

/** A null as SQL, pandas and R write it, and the dates that MySQL, Go and Unix time have in place of one. */
const NOTHING = /^\s*(null|none|nan|nat|n\/?a|<na>|\\N|0|0\.0|0000-00-00.*|0001-01-01.*|1970-01-01.*)\s*$/i;
/** What psql, mysql and sqlite3 draw around a table, the count that they print under it, and Markdown's fence. */
const DECORATION = /^([-+=:`]{3,}|\(\d+ \p{L}+\)|\d+ rows? in set.*)$/u;
/** What Go and JavaScript print after a time's offset: `+0300 MSK m=+0.01`, `GMT+0300 (Moscow Standard Time)`. */
const ZONE_NAME = /(?<=[+-]\d{4}) (\([^()]{1,80}\)|([A-Z]{3,5}|[+-]\d{2,4})( m=[+-][\d.]{1,30})?)\s*$/;

interface UserColumns {
  userId: number;
  firstSeen: number;
  lastSeen: number | undefined;
  channel: number | undefined;
}

export interface UserTable extends UserColumns {
  /** Its rows are checked to fit the header, and a null is an empty cell. */
  table: Table;
}

function isDecoration(row: Row): boolean {
  const cells = filledCells(row);
  return (cells.length === 1 && isComment(row)) || cells.every((cell) => DECORATION.test(cell));
}

function checkFits(table: Table, row: Row, lastRead: number): void {
  checkWidth(table, row);
  // These clients quote nothing, so a name that begins with a quotation mark would swallow the rows after it.
  const isUnquoted = table.delimiter === '\t' || table.delimiter === '|';
  if (isUnquoted && row.cells.some((cell) => cell.includes('\n') && cell.includes(table.delimiter))) {
    throw rowRefusal('openQuote', table, row, null);
  }
  const widths = { cells: row.cells.length, columns: table.keys.length };
  // Many names have a bar. Even where the last cell is empty, the name's second half would pass for a channel.
  if (table.delimiter === '|' && widths.cells > widths.columns)
    throw rowRefusal('tooManyCells', table, row, null, widths);
  if (widths.cells <= lastRead) throw rowRefusal('tooFewCells', table, row, null, widths);
}

function withCleanRows(table: Table, { userId, firstSeen, lastSeen, channel }: UserColumns): Table {
  const columns = [userId, firstSeen, lastSeen, channel].filter((column) => column !== undefined);
  const dateColumns = columns.filter((column) => column === firstSeen || column === lastSeen);
  checkDistinct(table, columns);
  async function* rows(): AsyncGenerator<Row[]> {
    for await (const batch of table.rows()) {
      const ofUsers = batch.filter((row) => !isDecoration(row));
      for (const row of ofUsers) {
        checkFits(table, row, Math.max(userId, firstSeen));
        for (const column of columns) if (NOTHING.test(row.cells[column] ?? '')) row.cells[column] = '';
        for (const column of dateColumns) row.cells[column] &&= row.cells[column].replace(ZONE_NAME, '');
      }
      yield ofUsers;
    }
  }
  return { ...table, rows };
}

function withMongodbKey(table: Table): Table {
  return {
    ...table,
    keys: table.keys.map((key, column) => (cellAt(table.header, column) === '_id' ? MONGODB_KEY : key)),
  };
}

function firstUserTable(tables: readonly Table[]): UserTable | undefined {
  for (const table of tables) {
    const find = (role: keyof UserColumns): number | undefined => findColumn(table, COLUMN_NAMES[role]);
    const [userId, firstSeen] = [find('userId'), find('firstSeen')];
    if (userId === undefined || firstSeen === undefined) continue;
    const columns = { userId, firstSeen, lastSeen: find('lastSeen'), channel: find('channel') };
    return { table: withCleanRows(table, columns), ...columns };
  }
  return undefined;
}

/** No refusal lists the headings: in a file without a header they are someone's name and number. */
export async function openUserTable(file: HeldFile, fileName: string, encoding?: Encoding): Promise<UserTable> {
  const found: UserTable[] = [];
  let withoutDates: Table | undefined;
  let isEmpty = true;
  for (const member of await unpack(file, fileName)) {
    const { head, tables } = await openTables(new TextMember(member, encoding));
    const users = firstUserTable(tables.map(withMongodbKey));
    if (users) found.push(users);
    withoutDates ??= tables.find((table) => findColumn(table, COLUMN_NAMES.userId) !== undefined);
    isEmpty &&= !head.trim();
  }
  const [only, another] = found;
  if (another) throw fileRefusal('severalUserTables', { file: fileName });
  if (only) return only;
  if (withoutDates) throw rowRefusal('noFirstSeenColumn', withoutDates, withoutDates.header, null);
  throw fileRefusal(isEmpty ? 'emptyFile' : 'noUserColumn', { file: fileName });
}
