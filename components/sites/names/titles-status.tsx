'use client';
import { useTranslations } from 'next-intl';
import { useRouter } from 'next/navigation';
import { useCallback, type ReactNode } from 'react';
import { useFormat } from '@/components/i18n/format';
import { Button } from '@/components/ui/button';
import { DraftForm } from '@/components/ui/draft-form';
import { TextField } from '@/components/ui/fields';
import { Notice } from '@/components/ui/notice';
import { fetchJson, usePolling } from '@/components/ui/polling';
import { useApi } from '@/components/ui/use-api';
import { useDraft } from '@/components/ui/use-draft';
import { paths } from '@/lib/paths';
import type { TitleStatus } from '@/lib/sites/model/titles';

const POLL_MS = 5_000;

interface TitlesStatusProps {
  siteId: string;
  timeZone: string;
  status: TitleStatus;
}

/** Loads the page again as the job gets on, so that titles appear in the list below. */
function FollowProgress({ siteId, status }: Omit<TitlesStatusProps, 'timeZone'>): null {
  const router = useRouter();
  const { waitingPages, problem } = status;
  const ask = useCallback(async () => {
    const latest = await fetchJson<TitleStatus>(paths.api(`/sites/${siteId}/titles`));
    if (latest && (latest.waitingPages !== waitingPages || latest.problem !== problem)) router.refresh();
  }, [siteId, waitingPages, problem, router]);
  usePolling(ask, POLL_MS);
  return null;
}

function AddressForm({ siteId, status }: Omit<TitlesStatusProps, 'timeZone'>): ReactNode {
  const t = useTranslations('names.titles.address');
  const draft = useDraft({ address: status.address }, `/sites/${siteId}/titles`, {
    wording: { other_site: t('otherSite') },
  });
  return (
    <details>
      <summary className="cursor-pointer text-muted wrap-anywhere">
        {t('summary', { origin: status.fetchesFrom })}
      </summary>
      <DraftForm draft={draft} className="mt-3 grid max-w-xl gap-4">
        <TextField
          name="address"
          label={t('label')}
          hint={t('hint')}
          placeholder={status.fetchesFrom}
          value={draft.values.address ?? ''}
          onChange={({ target }) => draft.edit({ address: target.value || null })}
          autoCapitalize="off"
          spellCheck={false}
        />
      </DraftForm>
    </details>
  );
}

/** How fetching goes on a site that has it on. */
export function TitlesStatus({ siteId, timeZone, status }: TitlesStatusProps): ReactNode {
  const t = useTranslations('names.titles');
  const why = useTranslations('names.titleProblems');
  const format = useFormat();
  const api = useApi({ titles_off: t('turnedOff') });
  const { namedPages, titledPages, waitingPages, problem, retryAt, fetchesFrom, rows } = status;
  const fetchTitles = (all: boolean): unknown => api.call('POST', `/sites/${siteId}/titles/fetch`, { all });
  return (
    <>
      <p role="status">
        {namedPages ? t('counts', { titled: titledPages, named: namedPages }) : t('noNames')}{' '}
        {waitingPages > 0 && !problem && t('waiting', { count: waitingPages })}
      </p>
      {problem && (
        <Notice tone="warning" title={t('paused', { origin: fetchesFrom })}>
          <p>{t(`remedies.${problem}`)}</p>
          {retryAt && <p className="text-muted">{t('retryAt', { time: format.time(retryAt, timeZone) })}</p>}
        </Notice>
      )}
      {rows.length > 0 && (
        <ul aria-label={t('missing')} className="grid max-w-3xl gap-1 leading-relaxed text-muted">
          {rows.map((row) => (
            <li key={row.problem}>
              <span className="font-medium text-ink">{t('pages', { count: row.pages })}</span> {why(row.problem)}
            </li>
          ))}
        </ul>
      )}
      {namedPages > 0 && (
        <div className="flex flex-wrap gap-2">
          {(problem || rows.length > 0) && (
            <Button disabled={api.pending} onClick={() => fetchTitles(false)}>
              {t('fetchMissing')}
            </Button>
          )}
          <Button disabled={api.pending} onClick={() => fetchTitles(true)}>
            {t('fetchAll')}
          </Button>
        </div>
      )}
      <Notice tone="error">{api.error}</Notice>
      <AddressForm siteId={siteId} status={status} />
      {waitingPages > 0 && <FollowProgress siteId={siteId} status={status} />}
    </>
  );
}
