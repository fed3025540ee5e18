import { useTranslations } from 'next-intl';
import { useRouter } from 'next/navigation';
import { useState, type ReactNode } from 'react';
import { useFormat } from '@/components/i18n/format';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Choice } from '@/components/ui/fields';
import { Notice } from '@/components/ui/notice';
import { announceChange } from '@/components/ui/other-tabs';
import type { Method } from '@/components/ui/send-request';
import { useApi, type Api } from '@/components/ui/use-api';
import type { Wording } from '@/components/ui/use-failure-text';
import type { ImportRecord } from '@/lib/transfer/import/records';
import { isAllSkipped } from '@/lib/transfer/import/skipped-days';
import { ImportDetails, ImportRemarks } from './import-summary';
import { ReadingChoices, type Choices, type Rereading } from './reading-choices';
import { TotalsRemarks } from './totals-remarks';

interface ImportPreviewProps {
  siteId: string;
  record: ImportRecord;
  /** Missing where the file was sent before the page was loaded. */
  rereading: Rereading | undefined;
  onApplied(wasAppliedBefore: boolean): void;
}

export function ImportPreview({ siteId, record, rereading, onApplied }: ImportPreviewProps): ReactNode {
  const t = useTranslations('transfer');
  const format = useFormat();
  const router = useRouter();
  const wording: Wording = {
    not_found: t('preview.gone'),
    conflict: ({ cause }) =>
      cause === 'alreadyImported' ? t('import.alreadyApplied', { name: record.fileName }) : t('preview.undone'),
  };
  const [applying, dropping] = [useApi(wording), useApi(wording)];
  // Unless the owner chooses, the server does: a starting count may be typed or cleared while the preview is open.
  const [choice, setAddToSite] = useState<boolean>();
  const addToSite = choice ?? record.addToSite;
  const [isEdited, setIsEdited] = useState(false);
  const path = `/sites/${siteId}/imports/${record.id}`;
  const { summary } = record;
  if (!summary) return null;

  /** Whether the call went through. Where the preview turns out to be applied, the page shows that instead. */
  async function change(api: Api, method: Method, address: string, body?: object): Promise<boolean> {
    const outcome = await api.attempt(method, address, body);
    if ('failure' in outcome && outcome.failure.details?.cause === 'alreadyImported') {
      onApplied(true);
      announceChange();
      router.refresh();
    }
    // It may have gone through. The page loads again, and shows this only for an import that turns out to be applied.
    if ('failure' in outcome && outcome.failure.code === 'network') onApplied(true);
    return 'reply' in outcome;
  }

  const discard = (): Promise<boolean> => change(dropping, 'DELETE', `${path}?keepApplied=true`);

  async function apply(): Promise<void> {
    if (await change(applying, 'POST', `${path}/apply`, { addToSite: choice })) onApplied(false);
  }

  async function readAgain(choices: Choices): Promise<void> {
    if (await discard()) rereading?.onChoose(choices);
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
      <ImportRemarks summary={summary} title={isAllSkipped(summary) && t('preview.allSkipped')} />
      <TotalsRemarks totals={summary.totals} addToSite={addToSite} />
      {summary.undatedViews > 0 && (
        <Choice
          label={t('preview.addToSite')}
          hint={t('preview.addToSiteHint')}
          checked={addToSite}
          onChange={({ target }) => setAddToSite(target.checked)}
        />
      )}
      {rereading ? (
        <ReadingChoices
          read={summary}
          chosen={rereading.chosen}
          isOpen={summary.notes.includes('brokenText')}
          disabled={applying.pending || dropping.pending}
          onEdit={setIsEdited}
          onChoose={readAgain}
        />
      ) : (
        <p className="text-[13px] text-muted">{t('choices.pickAgain')}</p>
      )}
      {isEdited && <Notice>{t('choices.readFirst')}</Notice>}
      <Notice tone="error">{applying.error ?? dropping.error}</Notice>
      <div className="flex gap-2">
        <Button variant="primary" pending={applying.pending} disabled={dropping.pending || isEdited} onClick={apply}>
          {t('preview.apply')}
        </Button>
        <Button pending={dropping.pending} disabled={applying.pending} onClick={discard}>
          {t('preview.discard')}
        </Button>
      </div>
    </section>
  );
}
