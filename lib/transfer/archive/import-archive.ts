import type { BotTransferContext } from '@/lib/transfer/context';
import type { Manifest } from '@/lib/transfer/dump/format';
import { withDump } from '@/lib/transfer/dump/read-dump';
import type { StoredFile } from '@/lib/transfer/files/stored-file';
import { maxUnpackedBytes } from '@/lib/transfer/limits';
import { refusal } from '@/lib/transfer/refusal';
import { loadBot } from './bot-loading';
import type { ImportedArchive } from './imported-archive';
import { loadSite } from './site-loading';

function refuseBackup({ kind }: Manifest): void {
  if (kind !== 'backup') return;
  throw refusal('not_an_archive', 'The file is a backup of a whole instance. Use "footfall restore" for it.');
}

/** Adds the archive's site or bot, whole or not at all. It keeps its id unless `id` gives another. */
export function importArchive(context: BotTransferContext, file: StoredFile, id?: string): Promise<ImportedArchive> {
  return withDump(file, { maxBytes: maxUnpackedBytes(file.size), accept: refuseBackup }, async ({ manifest, rows }) => {
    if (manifest.kind !== 'bot') return { kind: 'site', ...(await loadSite(context, rows, id)) };
    const bot = await loadBot(context, rows, manifest.secretFingerprint, id);
    return { kind: 'bot', name: bot.id, ...bot };
  });
}
