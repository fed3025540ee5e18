'use client';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { useFormat } from '@/components/i18n/format';
import { Badge } from '@/components/ui/badge';
import { Card } from '@/components/ui/card';
import { ConfirmButton } from '@/components/ui/confirm-button';
import { useApi } from '@/components/ui/use-api';
import type { ImportRecord } from '@/lib/transfer/import/records';
import { ImportDetails, ImportRemarks } from './import-summary';

interface ImportHistoryProps {
  siteId: string;
  timeZone: string;
  imports: ImportRecord[];
}

function Entry({
  siteId,
  timeZone,
  record,
}: Omit<ImportHistoryProps, 'imports'> & { record: ImportRecord }): ReactNode {
  const t = useTranslations('transfer');
  const format = useFormat();
  const api = useApi();
  const { id, fileName: name, summary, state, createdAt } = record;
  if (!summary) return null;
  const facts = [
    t(`kinds.${summary.kind}`),
    summary.period && format.days(summary.period.from, summary.period.to),
    t('history.views', { views: summary.days ? summary.importedViews : summary.undatedViews }),
  ];
  return (
    <li className="relative border-t py-3 first:border-0 first:pt-0 last:pb-0">
      <div className="flex items-start justify-between gap-4">
        <div className="min-w-0">
          <p className="font-medium wrap-anywhere">{name}</p>
          <p className="text-muted">{facts.filter(Boolean).join(' · ')}</p>
        </div>
        {state === 'undone' ? (
          <Badge>{t('history.undone')}</Badge>
        ) : (
          <ConfirmButton
            size="small"
            variant="secondary"
            label={t('history.undo')}
            title={t('history.undoTitle', { name })}
            error={api.error}
            onConfirm={() => api.call('DELETE', `/sites/${siteId}/imports/${id}`)}
          >
            {t('history.undoText')}
          </ConfirmButton>
        )}
      </div>
      <details>
        <summary className="mt-1 w-fit cursor-pointer text-[13px] text-muted">
          {t('history.details', { time: format.time(createdAt, timeZone) })}
        </summary>
        <div className="mt-3 flex flex-col gap-4">
          <ImportDetails summary={summary} />
          <ImportRemarks summary={summary} />
        </div>
      </details>
    </li>
  );
}

export function ImportHistory({ imports, ...site }: ImportHistoryProps): ReactNode {
  const t = useTranslations('transfer.history');
  const past = imports.filter(({ state }) => state === 'applied' || state === 'undone');
  if (!past.length) return null;
  return (
    <Card title={t('title')}>
      <ul>
        {past.map((record) => (
          <Entry key={record.id} record={record} {...site} />
        ))}
      </ul>
    </Card>
  );
}
