import { addIncidents } from '@/lib/bots/store/sql/incidents';
import { findBot, rotateKey } from '@/lib/bots/store/sql/records';
import { RequestError } from '@/lib/common/errors';
import { newId } from '@/lib/common/secrets';
import type { Snapshot } from '@/lib/db/snapshot';
import { copyRows, scanTable } from '@/lib/db/table-rows';
import { tableNamed } from '@/lib/db/tables';
import { dayNumber } from '@/lib/protocol/day';
import type { BotTransferContext } from '@/lib/transfer/context';
import { checkRows, onlyRecord } from './check-rows';
import { tablesOwnedBy } from './scope';

const TIMEOUT_MS = 600_000;

export interface LoadedBot {
  id: string;
  key: string;
  /** Whether a user gets the same pseudonym here as before. */
  keepsPseudonyms: boolean;
}

/** One transaction: a bot is small beside a site, and its roll-up job must never see half of its sketches. */
export async function loadBot(
  { db, clock, bots }: BotTransferContext,
  source: Snapshot,
  secretFingerprint: string,
  wantedId: string | undefined,
): Promise<LoadedBot> {
  const record = await onlyRecord(source, 'Bot');
  const id = wantedId ?? String(record.id);
  const tables = tablesOwnedBy('botId');
  await checkRows(source, tables, { botId: [record.id ?? null] });
  const keepsPseudonyms = id === record.id && secretFingerprint === bots.fingerprint;

  await db.transaction(
    async (sql) => {
      if (await findBot(sql, id)) {
        throw new RequestError(
          409,
          'id_taken',
          `There is a bot with the id ${id} already. Delete it, or give this one another id.`,
        );
      }
      await copyRows(sql, tableNamed('Bot'), [{ ...record, id, keyHash: '', generation: newId() }]);
      for (const table of tables) {
        for await (const rows of scanTable(source, table)) {
          await copyRows(
            sql,
            table,
            rows.map((row) => ({ ...row, botId: id })),
          );
        }
      }
      if (!keepsPseudonyms)
        await addIncidents(sql, id, 'secret_changed', [dayNumber(clock(), String(record.timeZone))]);
    },
    { timeoutMs: TIMEOUT_MS },
  );
  return { id, key: await rotateKey(db, id), keepsPseudonyms };
}
