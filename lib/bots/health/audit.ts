/** For a limited time, an exact set of a sample of pseudonyms is kept beside a sketch of the same sample. */
import { MS_PER_HOUR } from '@/lib/common/clock';
import { requireBot, type AuditWindow } from '@/lib/bots/store/sql/records';
import { deleteAuditSample } from '@/lib/bots/rollup/prune';
import { saveBotHistory } from '@/lib/bots/rollup/save';
import { readBot } from '@/lib/bots/queries/reader';
import type { BotAudit } from '@/lib/bots/model/shapes';
import type { BotServices } from '@/lib/bots/services';
import { countMargin } from '@/lib/bots/queries/margins';
import { MAX_AUDIT_SAMPLE } from '@/lib/bots/store/sketch-store';

export const MAX_AUDIT_HOURS = 168;
export const MAX_AUDIT_ONE_IN = 1_024;

export async function readAudit(bots: BotServices, botId: string): Promise<BotAudit> {
  await readBot(bots, botId);
  const [row] = await bots.db.query<AuditWindow & { exact: number; estimate: number }>(
    'SELECT "startedAt", "endsAt", "oneIn", "exact", "estimate" FROM "BotAudit" WHERE "botId" = ?',
    [botId],
  );
  if (!row) return { state: 'off', result: null };
  const { startedAt, endsAt, oneIn, exact, estimate } = row;
  const allowedGap = countMargin(exact, 3);
  return {
    state: bots.clock() < endsAt ? 'running' : 'ended',
    result: {
      startedAt: new Date(startedAt).toISOString(),
      endsAt: new Date(endsAt).toISOString(),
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
export async function stopAudit(bots: BotServices, botId: string): Promise<void> {
  const { db, store, clock } = bots;
  const bot = await requireBot(db, botId);
  await saveBotHistory(bots, botId);
  const now = clock();
  await db.prisma.botAudit.updateMany({ where: { botId, endsAt: { gt: now } }, data: { endsAt: now } });
  await deleteAuditSample(db, botId);
  await store.dropAudit(bot);
}

/** Takes the place of any earlier audit. */
export async function startAudit(bots: BotServices, botId: string, hours: number, oneIn: number): Promise<void> {
  await stopAudit(bots, botId);
  const startedAt = bots.clock();
  const audit = { startedAt, endsAt: startedAt + hours * MS_PER_HOUR, oneIn, exact: 0, estimate: 0 };
  await bots.db.prisma.botAudit.upsert({ where: { botId }, create: { botId, ...audit }, update: audit });
}
