import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { useFormat } from '@/components/i18n/format';
import { Card } from '@/components/ui/card';
import { Table } from '@/components/ui/table';
import type { ImportedTotals } from '@/lib/transfer/all-time';

/** The totals without dates that pages carry. No chart or range shows them. */
export function ImportedTotalsCard({ totals: { pages, largest } }: { totals: ImportedTotals }): ReactNode {
  const t = useTranslations('startingCounts.totals');
  const format = useFormat();
  if (!pages) return null;
  return (
    <Card title={t('title')} description={t('description', { pages })}>
      <Table
        label={t('title')}
        className="max-h-96 [&_td:first-child]:min-w-28 [&_td:first-child]:wrap-anywhere"
        columns={[{ label: t('page') }, { label: t('imported'), numeric: true }, { label: t('shown'), numeric: true }]}
        rows={largest.map(({ hash, path, title, views, viewParts }) => ({
          key: hash,
          cells: [
            <>
              {path ?? hash}
              {title && <span className="block text-[13px] text-muted">{title}</span>}
            </>,
            <>
              {format.count(viewParts.importedTotals)}
              {viewParts.replacedTotals > 0 && <span className="block text-[13px] text-muted">{t('replaced')}</span>}
            </>,
            format.count(views),
          ],
        }))}
      />
      {pages > largest.length && <p className="text-[13px] text-muted">{t('more', { shown: largest.length })}</p>}
    </Card>
  );
}
