import { useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { useFormat } from '@/components/i18n/format';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Choice } from '@/components/ui/fields';
import { Notice } from '@/components/ui/notice';
import { useApi } from '@/components/ui/use-api';
import type { ImportRecord } from '@/lib/transfer/import/records';
import { ImportDetails, ImportRemarks } from './import-summary';

interface ImportPreviewProps {
  siteId: string;
  record: ImportRecord;
  onApplied(record: ImportRecord): void;
}

export function ImportPreview({ siteId, record, onApplied }: ImportPreviewProps): ReactNode {
  const t = useTranslations('transfer');
  const format = useFormat();
  const [applying, dropping] = [useApi(), useApi()];
  const [addToSite, setAddToSite] = useState(record.addToSite);
  const path = `/sites/${siteId}/imports/${record.id}`;
  const { summary } = record;
  if (!summary) return null;

  async function apply(): Promise<void> {
    const applied = await applying.call<ImportRecord>('POST', `${path}/apply`, { addToSite });
    if (applied) onApplied(applied);
  }

  return (
    <section
      aria-label={t('preview.title', { name: record.fileName })}
      className="flex flex-col gap-4 rounded-xl border p-4"
    >
      <div>
        <div className="flex flex-wrap items-center gap-2">
          <h3 className="font-semibold wrap-anywhere">{t('preview.title', { name: record.fileName })}</h3>
          <Badge tone="accent">{t(`kinds.${summary.kind}`)}</Badge>
        </div>
        <p className="text-muted">
          {summary.period && `${format.days(summary.period.from, summary.period.to)} · `}
          {t('preview.nothingYet')}
        </p>
      </div>
      <ImportDetails summary={summary} />
      <ImportRemarks summary={summary} />
      {summary.undatedViews > 0 && (
        <Choice
          label={t('preview.addToSite')}
          hint={t('preview.addToSiteHint')}
          checked={addToSite}
          onChange={({ target }) => setAddToSite(target.checked)}
        />
      )}
      <Notice tone="error">{applying.error ?? dropping.error}</Notice>
      <div className="flex gap-2">
        <Button variant="primary" pending={applying.pending} disabled={dropping.pending} onClick={apply}>
          {t('preview.apply')}
        </Button>
        <Button pending={dropping.pending} disabled={applying.pending} onClick={() => dropping.call('DELETE', path)}>
          {t('preview.discard')}
        </Button>
      </div>
    </section>
  );
}
