'use client';
import { useTranslations } from 'next-intl';
import Link from 'next/link';
import { useState, type ReactNode } from 'react';
import { useFormat } from '@/components/i18n/format';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { Notice } from '@/components/ui/notice';
import { useApi } from '@/components/ui/use-api';
import { paths } from '@/lib/paths';
import type { DateOrder } from '@/lib/transfer/import/date-text';
import type { ImportRecord } from '@/lib/transfer/import/records';
import { FilePicker } from './file-picker';
import { ImportPreview } from './import-preview';
import { ImportRemarks } from './import-summary';
import { Progress } from './progress';
import { RefusalNotice, rowRefusalOf } from './refusal-notice';
import { useReading } from './use-reading';

const SOURCES = ['plausible', 'umami', 'goatcounter', 'google', 'busuanzi', 'sheet'] as const;
const ORDERS: DateOrder[] = ['dmy', 'mdy', 'ymd'];

function Applied({ siteId, record: { fileName, summary } }: { siteId: string; record: ImportRecord }): ReactNode {
  const t = useTranslations('transfer.import');
  if (!summary) return null;
  const { importedDays: days, importedViews: views, undatedViews, period } = summary;
  return (
    <>
      <Notice tone="success" title={t('applied', { name: fileName })}>
        {summary.days > 0 && <p>{t('appliedDays', { days, views })}</p>}
        {undatedViews > 0 && <p>{t('appliedTotals', { views: undatedViews })}</p>}
        {days > 0 && period && (
          <Link prefetch={false} className="link" href={`${paths.site(siteId)}?from=${period.from}&to=${period.to}`}>
            {t('seeDays')}
          </Link>
        )}
      </Notice>
      <ImportRemarks summary={summary} />
    </>
  );
}

export function ImportCard({ siteId, imports }: { siteId: string; imports: ImportRecord[] }): ReactNode {
  const t = useTranslations('transfer.import');
  const cancel = useTranslations('ui')('cancel');
  const format = useFormat();
  const [upload, cancelling] = [useApi(), useApi()];
  const [file, setFile] = useState<File | null>(null);
  const [appliedId, setAppliedId] = useState<string | null>(null);
  const reading = useReading(siteId, imports, upload.pending);
  const applied = imports.find(({ id, state }) => id === appliedId && state === 'applied');
  const refused = rowRefusalOf(upload);

  function send(chosen: File, dateOrder?: DateOrder): void {
    setFile(chosen);
    setAppliedId(null);
    const query = new URLSearchParams({ preview: 'true', fileName: chosen.name, ...(dateOrder && { dateOrder }) });
    void upload.call('POST', `/sites/${siteId}/imports?${query}`, chosen);
  }

  return (
    <Card title={t('title')} description={t('description')}>
      <FilePicker label={t('choose')} hint={t('hint')} disabled={upload.pending} onPick={send} />
      {upload.pending && file && !reading.length && (
        <Progress label={t('uploading', { name: file.name, size: format.bytes(file.size) })} />
      )}
      {reading.map(({ id, fileName, percent }) => (
        <Progress
          key={id}
          label={t('reading', { name: fileName })}
          percent={percent}
          action={
            <Button size="small" onClick={() => cancelling.call('DELETE', `/sites/${siteId}/imports/${id}`)}>
              {cancel}
            </Button>
          }
        />
      ))}
      <RefusalNotice api={upload}>
        {upload.errorCode === 'ambiguous_date' && file && (
          <div className="mt-2 flex flex-wrap gap-2">
            {ORDERS.filter((order) => refused?.[order]).map((order) => (
              <Button key={order} size="small" onClick={() => send(file, order)}>
                {t('readAs', { order: t(`orders.${order}`), date: format.day(String(refused?.[order])) })}
              </Button>
            ))}
          </div>
        )}
        {upload.errorCode === 'misplaced_archive' && (
          <Link prefetch={false} className="link" href={paths.import}>
            {t('toArchives')}
          </Link>
        )}
      </RefusalNotice>
      {imports
        .filter(({ state }) => state === 'preview')
        .map((record) => (
          <ImportPreview key={record.id} siteId={siteId} record={record} onApplied={({ id }) => setAppliedId(id)} />
        ))}
      {applied && <Applied siteId={siteId} record={applied} />}
      <details>
        <summary className="w-fit cursor-pointer font-medium">{t('which')}</summary>
        <dl className="mt-3 grid gap-x-6 leading-relaxed sm:grid-cols-[max-content_1fr] sm:gap-y-2">
          {SOURCES.map((source) => (
            <div key={source} className="contents">
              <dt className="font-medium">{t(`sources.${source}.name`)}</dt>
              <dd className="mb-2 text-muted sm:mb-0">{t(`sources.${source}.file`)}</dd>
            </div>
          ))}
        </dl>
      </details>
    </Card>
  );
}
