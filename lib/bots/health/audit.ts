/** For a limited time, an exact set of a sample of pseudonyms is kept beside a sketch of the same sample. */
import { MAX_AUDIT_SAMPLE } from '@/lib/bots/model/bot';
import type { BotAudit } from '@/lib/bots/model/shapes';
import { countMargin } from '@/lib/bots/queries/margins';
import { isoTime, readBot } from '@/lib/bots/queries/reader';
import type { BotContext } from '@/lib/bots/store/context';
import { deleteAuditSample, endAudit, findAudit, replaceAudit } from '@/lib/bots/store/sql/audits';
import { requireBot } from '@/lib/bots/store/sql/records';
import { MS_PER_HOUR } from '@/lib/common/clock';

export const MAX_AUDIT_HOURS = 168;
export const MAX_AUDIT_ONE_IN = 1_024;

export async function readAudit(bots: BotContext, botId: string): Promise<BotAudit> {
  await readBot(bots, botId);
  const row = await findAudit(bots.db, botId);
  if (!row) return { state: 'off', result: null };
  const { startedAt, endsAt, restartedAt, oneIn, exact, estimate } = row;
  const allowedGap = countMargin(exact, 3);
  return {
    state: bots.clock() < endsAt ? 'running' : 'ended',
    result: {
      startedAt: new Date(startedAt).toISOString(),
      endsAt: new Date(endsAt).toISOString(),
      restartedAt: isoTime(restartedAt),
      oneIn,
      exact,
      estimate,
      allowedGap,
      withinTheory: Math.abs(estimate - exact) <= allowedGap,
      isFull: exact >= MAX_AUDIT_SAMPLE,
    },
  };
}

/** Ends the audit and removes its sample. Its two numbers stay. */
export async function stopAudit(bots: BotContext, botId: string): Promise<void> {
  const { db, redis, clock } = bots;
  const bot = await requireBot(db, botId);
  await bots.save(botId);
  await endAudit(db, botId, clock());
  await deleteAuditSample(db, botId);
  await redis?.dropAudit(bot);
}

/** Takes the place of any earlier audit. */
export async function startAudit(bots: BotContext, botId: string, hours: number, oneIn: number): Promise<void> {
  await stopAudit(bots, botId);
  const startedAt = bots.clock();
  await replaceAudit(bots.db, botId, { startedAt, endsAt: startedAt + hours * MS_PER_HOUR, oneIn });
}
