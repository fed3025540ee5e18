import { BOT_ID, BOT_ID_RULE } from '@/lib/bots/model/bot';
import { OperatorError } from '@/lib/common/errors';
import type { SqlReader } from '@/lib/db/database';
import { checkInstanceExists, hasDatabase, withInstance } from '@/lib/server/existing-instance';
import { readSettings, type Settings } from '@/lib/server/settings';
import { importArchive } from '@/lib/transfer/archive/import-archive';
import { isDump } from '@/lib/transfer/dump/read-dump';
import { withFile, type StoredFile } from '@/lib/transfer/files/stored-file';
import { DATE_ORDERS } from '@/lib/transfer/import/date-text';
import { importFile, undoImport } from '@/lib/transfer/import/imports';
import { isHostOf, normaliseDomain } from '@/lib/sites/model/domains';
import type { Site } from '@/lib/sites/model/site';
import { listSites } from '@/lib/sites/store/records';
import type { Command, CommandInput } from './command';
import { openOperand } from './files';
import { describeArchive, describeImport } from './import-report';

type Flags = CommandInput['flags'];

async function chooseSite(db: SqlReader, name: string | undefined): Promise<Site> {
  const sites = await listSites(db);
  if (!sites.length) throw new OperatorError('There is no site to import into. Add one on the dashboard first.');
  const [site, another] = sites.filter(
    (candidate) => name === undefined || candidate.id === name || isHostOf(candidate, normaliseDomain(name) ?? ''),
  );
  if (site && !another) return site;
  const known = sites.slice(0, 20).map(({ id, domain }) => `${id} (${domain})`);
  throw new OperatorError(`Name one of these with --site: ${known.join(', ')}.`);
}

async function addArchive(settings: Settings, file: StoredFile, flags: Flags): Promise<void> {
  const { id, ...others } = flags as Record<string, string | undefined>;
  const [misplaced] = Object.keys(others);
  if (misplaced) throw new OperatorError(`An archive makes a site or bot of its own, and takes no --${misplaced}.`);
  if (id !== undefined && !BOT_ID.test(id)) throw new OperatorError(`--id ${BOT_ID_RULE}.`);
  // An archive may be the first thing in an instance, so a wrong folder cannot be refused.
  const isNew = !hasDatabase(settings);
  console.log(describeArchive(await withInstance(settings, (runtime) => importArchive(runtime, file, id))));
  if (isNew) console.log(`There was no Footfall data in ${settings.dataDir}, so that is a new instance.`);
}

function showProgress(percent: number): void {
  if (process.stderr.isTTY) process.stderr.write(percent < 100 ? ` ${percent}%\r` : '    \r');
}

async function addHistory(settings: Settings, file: StoredFile, fileName: string, flags: Flags): Promise<void> {
  const dateOrder = DATE_ORDERS.find((order) => order === flags['date-order']);
  if (flags['date-order'] && !dateOrder)
    throw new OperatorError(`--date-order must be one of ${DATE_ORDERS.join(', ')}.`);
  if (flags.id) throw new OperatorError('--id is for archives. Name the site with --site.');
  checkInstanceExists(settings);
  await withInstance(settings, async (runtime) => {
    const site = await chooseSite(runtime.db, flags.site as string | undefined);
    const preview = flags['dry-run'] === true;
    const options = {
      fileName,
      dateOrder,
      preview,
      onPercent: showProgress,
      ...(flags['pages-only'] && { addToSite: false }),
    };
    const { id, summary, addToSite } = await importFile(runtime, site, file, options).catch((error: unknown) => {
      if (error instanceof Error) error.message = error.message.replaceAll('dateOrder=', '--date-order ');
      throw error;
    });
    if (preview) await undoImport(runtime, site, id);
    if (summary) console.log(describeImport(summary, addToSite));
    console.log(preview ? 'Nothing was changed.' : `Imported into ${site.domain}. Its Data page can undo this.`);
  });
}

export const command: Command = {
  summary: 'Import another counter’s export, a spreadsheet, or a Footfall archive',
  operands: ['file'],
  flags: {
    site: { type: 'string', help: 'The site’s id or domain; not needed where there is one site' },
    'date-order': { type: 'string', help: 'dmy, mdy or ymd, for dates such as 03/04/2025' },
    'pages-only': { type: 'boolean', help: 'Totals without dates add to their pages, not to the site' },
    'dry-run': { type: 'boolean', help: 'Show what was understood, and change nothing' },
    id: { type: 'string', help: 'For an archive: another id than the one it had' },
  },
  async run({ operands: [path = ''], flags }) {
    const settings = readSettings();
    await withFile(openOperand(path), async (file) =>
      (await isDump(file)) ? addArchive(settings, file, flags) : addHistory(settings, file, path, flags),
    );
  },
};
