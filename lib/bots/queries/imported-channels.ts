/** What became of the users who came through a channel before the bot was counted here. */
import { setImmediate as nextTurn } from 'node:timers/promises';
import { PAYERS } from '@/lib/bots/model/counters';
import type { ImportedChannel } from '@/lib/bots/model/imports';
import type { BotScope } from '@/lib/bots/model/scope';
import type { Estimate, MissingReason } from '@/lib/bots/model/shapes';
import { ALL_USERS } from '@/lib/bots/model/sketch-ref';
import { estimate, type Registers } from '@/lib/bots/store/sketch/registers';
import { listUnmeasuredDays } from '@/lib/bots/store/sql/counters';
import { listDaysWithUsers } from '@/lib/bots/store/sql/days';
import { listImportedChannels, readImportedChannel } from '@/lib/bots/store/sql/imports';
import { readDayUnions } from '@/lib/bots/store/sql/sketch-unions';
import type { DayRange } from '@/lib/common/calendar';
import { countMargin } from './margins';
import { usersInBoth } from './overlap';

/** Some users of a range, or why they cannot be had. */
type RangeUsers = Registers | MissingReason;

async function readRangeUsers(
  { db, botId, horizon }: BotScope,
  range: DayRange,
): Promise<Record<'active' | 'payers', RangeUsers>> {
  const days = await listDaysWithUsers(db, botId, range);
  if (days.some((day) => day < horizon.day)) return { active: 'expired', payers: 'expired' };
  const wanted = [ALL_USERS, PAYERS].map((field) => ({ field, ...range }));
  const [active, payers] = (await readDayUnions(db, botId, wanted)) as [Registers, Registers];
  return { active, payers: (await listUnmeasuredDays(db, botId, range)).length ? 'not_measured' : payers };
}

function among(imported: Registers, users: RangeUsers): Partial<Estimate> & { missing?: MissingReason } {
  return typeof users === 'string' ? { missing: users } : (usersInBoth(imported, users) ?? { missing: 'too_few' });
}

/** The largest first. With `only`, that channel, or no row where no import has it. */
export async function importedChannelRows(scope: BotScope, range: DayRange, only?: string): Promise<ImportedChannel[]> {
  const { db, botId } = scope;
  const rows: ImportedChannel[] = [];
  let inRange: Awaited<ReturnType<typeof readRangeUsers>> | undefined;
  for (const name of only === undefined ? await listImportedChannels(db, botId) : [only]) {
    const imported = await readImportedChannel(db, botId, name);
    if (!imported) continue;
    inRange ??= await readRangeUsers(scope, range);
    const [users, active, payers] = [
      estimate(imported),
      among(imported, inRange.active),
      among(imported, inRange.payers),
    ];
    rows.push({
      name,
      users,
      usersMargin: countMargin(users),
      active: active.value ?? null,
      activeMargin: active.margin ?? null,
      activeMissing: active.missing,
      payers: payers.value ?? null,
      payersMargin: payers.margin ?? null,
      payersMissing: payers.missing,
    });
    await nextTurn();
  }
  return rows.sort((a, b) => b.users - a.users || a.name.localeCompare(b.name));
}
