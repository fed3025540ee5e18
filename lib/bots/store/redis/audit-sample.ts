/** An audit's sample in Redis has no copy in the database. Where it is lost, the audit begins again and says so. */
import type { AuditWindow } from '@/lib/bots/model/bot';
import { findAudit, restartAudit, writeAuditNumbers } from '@/lib/bots/store/sql/audits';
import { auditKeys, EXPIRY_SLACK_MS } from './keys';
import type { SyncScope } from './reconcile';
import { READ_AUDIT } from './scripts';

async function beginAgain({ db, redis, bot, now }: SyncScope, audit: AuditWindow): Promise<void> {
  await redis.call((client) => client.unlink(auditKeys(bot.id)));
  await restartAudit(db, bot.id, audit, now);
}

/** For a Redis that is being filled, and so cannot be taken to hold the whole sample. */
export async function restartRunningAudit(scope: SyncScope, hasLostData: boolean): Promise<void> {
  const audit = await findAudit(scope.db, scope.bot.id);
  if (!audit || scope.now >= audit.endsAt) return;
  // A sketch in the row means that the sample was taken without Redis.
  if (hasLostData || audit.sketch) await beginAgain(scope, audit);
}

export async function saveAudit(scope: SyncScope): Promise<void> {
  const { db, redis, bot, now } = scope;
  if (!bot.audit || now >= bot.audit.endsAt) return;
  // The row is read first and a sample only grows, so a lower number in Redis proves a loss.
  const saved = await findAudit(db, bot.id);
  if (!saved) return;
  const [exact, estimate] = await redis.run<[number, number]>(READ_AUDIT, auditKeys(bot.id), now);
  const isLost = exact < saved.exact || estimate < saved.estimate || (exact === 0) !== (estimate === 0);
  if (isLost && now < saved.endsAt - EXPIRY_SLACK_MS) await beginAgain(scope, saved);
  if (!isLost && exact > saved.exact) await writeAuditNumbers(db, bot.id, saved, { exact, estimate });
}
