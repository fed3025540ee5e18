/** Importing the users that a bot already has, and undoing that. */
import type { Bot } from '@/lib/bots/model/bot';
import type { BotImport } from '@/lib/bots/model/imports';
import { horizonOf } from '@/lib/bots/model/retention';
import type { BotServices } from '@/lib/bots/services';
import { noteChangedFrom } from '@/lib/bots/store/sql/days';
import { addBotImport, markBotImportUndone } from '@/lib/bots/store/sql/imports';
import { lockBot, type BotWrite } from '@/lib/bots/store/sql/lock';
import type { Encoding } from '@/lib/common/encodings';
import { isRequestError, RequestError } from '@/lib/common/errors';
import { writeStep } from '@/lib/db/steps';
import { fileRefusal } from '@/lib/transfer/files/file-refusals';
import { HeldFile } from '@/lib/transfer/files/held-file';
import { shortName } from '@/lib/transfer/files/unpack';
import type { DateOrder } from '@/lib/transfer/import/date-text';
import type { RowRefusal } from '@/lib/transfer/import/row-refusals';
import { readUsers } from './read-users';
import { ROUNDED } from './user-ids';
import { openUserTable } from './user-table';

const LIKE_A_DATE = /^\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}([ T,][\d:.Z+ -]*([AP]M)?)?$/;

interface ImportOptions {
  fileName?: string;
  dateOrder?: DateOrder;
  encoding?: Encoding;
}

/** A cell that cannot be read may have slipped from a column of names or phone numbers, so few are quoted. */
function withoutPersonalData(error: unknown): never {
  if (!isRequestError(error)) throw error;
  const { cause, cell, heading } = (error.details ?? {}) as Partial<RowRefusal>;
  if (typeof cell !== 'string' || cell === heading || cause === 'rowNumber') throw error;
  if (LIKE_A_DATE.test(cell) || ROUNDED.test(cell)) throw error;
  const message = error.message.replace(`: "${cell}"`, ': "…"');
  throw new RequestError(error.status, error.code, message, undefined, { ...error.details, cell: '…' });
}

/** Changes who is known, and with it the new users of every day that still has its sketch. */
function changeKnownUsers(
  { db, clock }: BotServices,
  bot: Bot,
  change: (write: BotWrite) => Promise<BotImport>,
): Promise<BotImport> {
  return writeStep(db, async (sql) => {
    const write = await lockBot(sql, bot.id);
    await noteChangedFrom(write, horizonOf(bot, clock()).day);
    return change(write);
  });
}

/** Imports all of a file or, with a refusal that names the cause, none of it. */
export async function importUsers(
  bots: BotServices,
  bot: Bot,
  bytes: Buffer,
  { dateOrder, encoding, ...options }: ImportOptions,
): Promise<BotImport> {
  const { hasher, clock } = bots;
  const fileName = shortName(options.fileName ?? '') || 'upload';
  const { summary, sketches } = await openUserTable(new HeldFile(bytes), fileName, encoding)
    .then((table) => readUsers(table, { bot, hasher, now: clock(), dateOrder }))
    .catch(withoutPersonalData);
  if (!summary.rows && !summary.skippedRows.expired) throw fileRefusal('noUsers', { file: fileName });
  return changeKnownUsers(bots, bot, (write) => addBotImport(write, { fileName, summary }, sketches, clock()));
}

export function undoUserImport(bots: BotServices, bot: Bot, id: string): Promise<BotImport> {
  return changeKnownUsers(bots, bot, (write) => markBotImportUndone(write, id));
}
