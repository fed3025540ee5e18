import { z } from 'zod';
import { MAX_AUDIT_SAMPLE, type AuditWindow } from '@/lib/bots/model/bot';
import { decodeSketch, encodeSketch } from '@/lib/bots/store/sketch/codec';
import { addElements, emptyRegisters, estimate } from '@/lib/bots/store/sketch/registers';
import { bytesColumn } from '@/lib/db/columns';
import type { Database, SqlReader } from '@/lib/db/database';
import { select } from '@/lib/db/select';
import { deleteInSteps } from '@/lib/db/steps';
import { insertRow, insertRows, updateRows, type Insertion } from '@/lib/db/write-rows';
import type { BotWrite } from './lock';

const auditRow = z.object({
  startedAt: z.number(),
  endsAt: z.number(),
  oneIn: z.number(),
  restartedAt: z.number().nullable(),
  exact: z.number(),
  estimate: z.number(),
  sketch: bytesColumn.nullable(),
});

export async function findAudit(db: SqlReader, botId: string): Promise<z.output<typeof auditRow> | undefined> {
  const [audit] = await select(db, auditRow, 'SELECT * FROM "BotAudit" WHERE "botId" = ?', [botId]);
  return audit;
}

export async function replaceAudit(db: Database, botId: string, window: AuditWindow): Promise<void> {
  const row = { botId, ...window, restartedAt: null, exact: 0, estimate: 0 };
  const changes = Object.keys(row).map((column) => `"${column}" = excluded."${column}"`);
  await db.transaction((sql) => insertRow(sql, 'BotAudit', row, `("botId") DO UPDATE SET ${changes.join(', ')}`));
}

export async function endAudit(db: Database, botId: string, now: number): Promise<void> {
  await db.transaction((sql) =>
    sql.run('UPDATE "BotAudit" SET "endsAt" = ? WHERE "botId" = ? AND "endsAt" > ?', [now, botId, now]),
  );
}

/** Empties an audit's sample. Its numbers stay where it has been ended or replaced meanwhile. */
export async function restartAudit(
  db: Database,
  botId: string,
  { startedAt, endsAt }: AuditWindow,
  now: number,
): Promise<void> {
  await deleteAuditSample(db, botId);
  await db.transaction((sql) =>
    updateRows(sql, 'BotAudit', { botId, startedAt, endsAt }, { restartedAt: now, exact: 0, estimate: 0 }),
  );
}

/** The numbers of a sample that Redis holds. They are dropped where another audit has begun since. */
export async function writeAuditNumbers(
  db: Database,
  botId: string,
  { startedAt }: AuditWindow,
  numbers: { exact: number; estimate: number },
): Promise<void> {
  await db.transaction((sql) => updateRows(sql, 'BotAudit', { botId, startedAt }, numbers));
}

const AUDIT_MEMBER: Insertion = { table: 'BotAuditMember', columns: ['botId', 'pseudonym'], onConflict: 'DO NOTHING' };

/** For a sample that the database holds. */
export async function addToAuditSample(
  { sql, botId }: BotWrite,
  pseudonyms: readonly string[],
  now: number,
): Promise<void> {
  const audit = await findAudit(sql, botId);
  if (!audit || audit.endsAt <= now) return;
  // Without a sketch, the numbers are from a sample that Redis held.
  const before = audit.sketch ? audit.exact : 0;
  const taken = pseudonyms.slice(0, Math.max(0, MAX_AUDIT_SAMPLE - before));
  const added = await insertRows(
    sql,
    AUDIT_MEMBER,
    taken.map((pseudonym) => [botId, pseudonym]),
  );
  if (!added) return;
  const registers = audit.sketch ? decodeSketch(audit.sketch) : emptyRegisters();
  addElements(registers, taken);
  const changes = { exact: before + added, estimate: estimate(registers), sketch: encodeSketch(registers) };
  await updateRows(sql, 'BotAudit', { botId }, { ...changes, ...(before < audit.exact && { restartedAt: now }) });
}

export async function deleteAuditSample(db: Database, botId: string): Promise<void> {
  await deleteInSteps(db, 'BotAuditMember', '"botId" = ?', [botId]);
  if ((await findAudit(db, botId))?.sketch)
    await db.transaction((sql) => updateRows(sql, 'BotAudit', { botId }, { sketch: null }));
}
