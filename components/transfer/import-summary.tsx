import { useLocale, useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { useFormat } from '@/components/i18n/format';
import { Notice } from '@/components/ui/notice';
import { Table } from '@/components/ui/table';
import { dateSpans } from '@/lib/transfer/import/date-spans';
import { isAllSkipped } from '@/lib/transfer/import/skipped-days';
import type { ImportSummary } from '@/lib/transfer/import/summary';

const LISTED_SPANS = 12;

function useList(): (items: string[]) => string {
  const separator = useLocale() === 'en' ? ', ' : '、';
  return (items) => items.join(separator);
}

/** Days that are passed over or replaced, and where the file had to be interpreted. */
export function ImportRemarks({ summary, title }: { summary: ImportSummary; title?: ReactNode }): ReactNode {
  const t = useTranslations('transfer.summary');
  const format = useFormat();
  const list = useList();
  const spans = dateSpans(summary.skippedDays).map(({ from, to }) => format.days(from, to));
  const days = list(spans.length > LISTED_SPANS ? [...spans.slice(0, LISTED_SPANS), '…'] : spans);
  const remarks = [
    spans.length > 0 &&
      t(isAllSkipped(summary) ? 'allSkipped' : 'skippedDays', { count: summary.skippedDays.length, days }),
    summary.replacedDays > 0 && t('replacedDays', { count: summary.replacedDays }),
    ...summary.notes.map((note) => t(`notes.${note}`)),
  ].filter((remark) => remark !== false);
  return (
    remarks.length > 0 && (
      <Notice tone="warning" title={title}>
        {remarks.map((remark) => (
          <p key={remark}>{remark}</p>
        ))}
      </Notice>
    )
  );
}

function PageLabel({ path, title }: { path: string; title: string | undefined }): ReactNode {
  if (!title) return path || '…';
  return (
    <>
      {title}
      <span className="block text-[13px] text-muted">{path}</span>
    </>
  );
}

/** What was understood of a file, so that its owner can compare it with the counter it came from. */
export function ImportDetails({ summary }: { summary: ImportSummary }): ReactNode {
  const t = useTranslations('transfer.summary');
  const format = useFormat();
  const list = useList();
  const encodingName = useTranslations('transfer.choices.encodings');
  const { firstDays, topPages, skippedRows, ignoredFiles, encoding } = summary;
  const figures = (['days', 'views', 'visitorDays', 'pages', 'undatedViews'] as const).filter((name) => summary[name]);
  return (
    <>
      <dl className="flex flex-wrap gap-x-10 gap-y-3">
        {figures.map((name) => (
          <div key={name}>
            <dt className="text-[13px] text-muted">{t(name)}</dt>
            <dd className="text-xl font-semibold tabular-nums">{format.count(summary[name])}</dd>
          </div>
        ))}
      </dl>
      <div className="grid items-start gap-x-10 gap-y-4 md:grid-cols-2">
        {firstDays.length > 0 && (
          <Table
            label={t('firstDays')}
            columns={[
              { label: t('firstDays') },
              { label: t('views'), numeric: true },
              { label: t('visitors'), numeric: true },
            ]}
            rows={firstDays.map(({ date, views, visitors }) => ({
              key: date,
              cells: [format.day(date), format.count(views), format.count(visitors)],
            }))}
          />
        )}
        {topPages.length > 0 && (
          <Table
            label={t('topPages')}
            className="wrap-anywhere [&_td:last-child]:whitespace-nowrap"
            columns={[{ label: t('topPages') }, { label: t('views'), numeric: true }]}
            rows={topPages.map(({ path, title, views }, index) => ({
              key: index,
              cells: [<PageLabel key={path} path={path} title={title} />, format.count(views)],
            }))}
          />
        )}
      </div>
      <div className="text-[13px] leading-relaxed wrap-anywhere text-muted">
        {summary.files.map(({ name, rows, columns }, index) => (
          <p key={index}>{t('file', { name, rows, columns: list(columns) })}</p>
        ))}
        {encoding && <p>{t('encoding', { name: encodingName(encoding) })}</p>}
        {skippedRows.length > 0 && (
          <p>
            {t('skippedRows', { rows: list(skippedRows.map(({ reason, rows }) => t(`reasons.${reason}`, { rows }))) })}
          </p>
        )}
        {ignoredFiles.length > 0 && <p>{t('ignoredFiles', { files: list(ignoredFiles) })}</p>}
      </div>
    </>
  );
}
