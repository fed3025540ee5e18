import type { ImportedArchive } from '@/lib/transfer/archive/imported-archive';
import type { ImportKind, ImportSummary, Note, SkipReason, TableColumns } from '@/lib/transfer/import/summary';
import { dateSpans } from '@/lib/transfer/import/date-spans';
import { isAllSkipped } from '@/lib/transfer/import/skipped-days';
import { describeTotals } from './totals-report';

const KINDS: Record<ImportKind, string> = {
  umami: 'an Umami export',
  goatcounter: 'a GoatCounter export',
  plausible: 'a full Plausible export',
  'plausible-dashboard': 'a Plausible dashboard export',
  'google-analytics': 'a Google Analytics report',
  matomo: 'a Matomo report',
  'blog-counter': 'a blog counter’s table',
  spreadsheet: 'a spreadsheet',
  'page-totals': 'a table of page totals',
};

const SKIPPED: Record<SkipReason, string> = {
  event: 'events',
  bot: 'bots',
  total: 'totals',
  noCounts: 'without counts',
  noPage: 'without a page',
  laterTable: 'of other tables',
};

const NOTES: Record<Note, string> = {
  repeatedDays: 'Some days have several rows. Their views were added, and their largest visitor figure taken.',
  visitorsFromPages: 'Some days give visitors only by page. Their busiest page’s figure was taken.',
  missingViews: 'Some rows have visitors and no figure for views, which was taken as 0.',
  looksPeriodic: 'The dates look like months or weeks, not days. Each row counts on the one day it names.',
  visitsAsViews: 'GoatCounter counts a page once for each visit. Its browsers and systems are by days in UTC.',
  repeatedPages: 'Some addresses have several rows. The largest count was taken.',
  brokenText: 'Some addresses have characters that could not be read. Name another encoding with --encoding.',
};

function describeColumns({ headings, used }: TableColumns): string {
  return Object.entries(used)
    .map(([role, number]) => `${role} from "${headings[number - 1] ?? number}"`)
    .join(', ');
}

export function describeImport(summary: ImportSummary, addToSite: boolean): string {
  const { period, skippedDays, skippedRows, ignoredFiles, undatedViews } = summary;
  const spans = dateSpans(skippedDays).map(({ from, to }) => (from === to ? from : `${from} to ${to}`));
  const lines = [
    `Read as ${KINDS[summary.kind]}${period ? `, ${period.from} to ${period.to}` : ''}.`,
    summary.table && `Columns: ${describeColumns(summary.table)}.`,
    summary.encoding && `Encoding: ${summary.encoding}.`,
    `Days: ${summary.days}. Views: ${summary.views}. Visitor-days: ${summary.visitorDays}. Pages: ${summary.pages}.`,
    summary.topPages.length &&
      `Top pages: ${summary.topPages.map(({ path, views }) => `${path || '…'} (${views})`).join(', ')}.`,
    undatedViews &&
      `Views without dates: ${undatedViews}, for the pages’ ${addToSite ? 'and the site’s ' : ''}all-time counts.`,
    spans.length &&
      `${isAllSkipped(summary) ? 'Every day is' : 'Days'} skipped, as the site counted them itself: ${spans.join(', ')}.`,
    ...describeTotals(summary.totals, addToSite),
    summary.replacedDays && `Days taken over from earlier imports: ${summary.replacedDays}.`,
    skippedRows.length &&
      `Rows passed over: ${skippedRows.map(({ reason, rows }) => `${rows} (${SKIPPED[reason]})`).join(', ')}.`,
    ignoredFiles.length && `Files not used: ${ignoredFiles.join(', ')}.`,
    ...summary.notes.map((note) => NOTES[note]),
  ];
  return lines.filter(Boolean).join('\n');
}

export function describeArchive({ kind, id, name, key, keepsPseudonyms }: ImportedArchive): string {
  if (kind === 'site') return `Added the site ${name} with the id ${id}.`;
  const warning = keepsPseudonyms
    ? ''
    : '\n\nIts id or HLL_SECRET differs here, so a range that spans today counts a returning user twice.';
  return `Added the bot ${id}. Its new key, shown once:\n\n  ${key}${warning}`;
}
