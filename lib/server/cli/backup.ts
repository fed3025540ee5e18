import { existsSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { hasAnyRedisLink } from '@/lib/bots/store/sql/redis-link';
import { OperatorError } from '@/lib/common/errors';
import { loadHllSecret } from '@/lib/server/data-dir';
import { checkInstanceExists, withInstance } from '@/lib/server/existing-instance';
import { readSettings } from '@/lib/server/settings';
import { backUp } from '@/lib/transfer/backup/back-up';
import { describeHoldings, holdingsOf } from '@/lib/transfer/store/holdings';
import type { Command } from './command';
import { explainFileError } from './files';

function targetPath(operand: string, overwrite: boolean): string {
  if (statSync(operand, { throwIfNoEntry: false })?.isDirectory()) {
    return join(operand, `footfall-backup-${new Date().toISOString().replace(/:|\.\d+/g, '')}.ndjson.gz`);
  }
  if (!existsSync(operand)) return operand;
  if (!statSync(operand).isFile()) throw new OperatorError(`${operand} is not a plain file. Name a file or a folder.`);
  if (!overwrite) throw new OperatorError(`${operand} exists already. Name another file, or add --overwrite.`);
  return operand;
}

export const command: Command = {
  summary: 'Write everything, secrets included, to a file or into a folder. The server may be running',
  operands: ['file'],
  flags: { overwrite: { type: 'boolean', help: 'Replace the file once the new backup is complete' } },
  async run({ operands: [operand = ''], flags }) {
    const settings = readSettings();
    checkInstanceExists(settings);
    // In whole, as npm and cron start the command in another folder than the operator may expect.
    const path = targetPath(resolve(operand), flags.overwrite === true);
    await withInstance(settings, async (runtime) => {
      if (!settings.redis && (await hasAnyRedisLink(runtime.db))) {
        console.error('REDIS_URL is not set, though the bots have used Redis: what it alone holds is left out.');
      }
      await backUp(runtime, loadHllSecret(settings), path).catch((error: unknown) =>
        explainFileError(error, path, 'written'),
      );
      const holdings = describeHoldings(await holdingsOf(runtime.db));
      console.log(
        `Backed up ${holdings} to ${path} (${statSync(path).size} bytes). It holds secrets: keep it private.`,
      );
    });
  },
};
