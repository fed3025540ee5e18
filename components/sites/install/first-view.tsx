'use client';
import { useTranslations } from 'next-intl';
import { useCallback, useState, type ReactNode } from 'react';
import { useFormat } from '@/components/i18n/format';
import { Button, ButtonLink } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import { fetchJson, usePolling } from '@/components/ui/polling';
import { useApi } from '@/components/ui/use-api';
import { paths } from '@/lib/paths';
import { isHostOf } from '@/lib/sites/model/domains';
import type { SiteRefusalReason } from '@/lib/sites/model/refusal';
import type { SiteStatus } from '@/lib/sites/model/shapes';
import type { Site } from '@/lib/sites/model/site';

const WAITING_POLL_MS = 2_000;
const COUNTING_POLL_MS = 15_000;

type ShownSite = Pick<Site, 'id' | 'domain' | 'aliases' | 'timeZone'> & { readableDomain: string };

/** The site's status, asked again while the tab is in view. `isStale` while the server does not answer. */
function useStatus(siteId: string, initial: SiteStatus): { status: SiteStatus; isStale: boolean } {
  const [status, setStatus] = useState(initial);
  const [isStale, setStale] = useState(false);
  const ask = useCallback(async () => {
    const latest = await fetchJson<SiteStatus>(paths.api(`/sites/${siteId}/status`));
    if (latest) setStatus(latest);
    setStale(!latest);
  }, [siteId]);
  usePolling(ask, status.hasViews ? COUNTING_POLL_MS : WAITING_POLL_MS);
  return { status, isStale };
}

function Refusal({ site, refusal }: { site: ShownSite; refusal: SiteStatus['refusals'][number] }): ReactNode {
  const t = useTranslations('install.status');
  const format = useFormat();
  const api = useApi();
  const { reason, count, host, lastAt } = refusal;
  const shownHost = refusal.readableHost ?? '?';
  const isAllowedNow = host !== null && isHostOf(site, host);
  if (isAllowedNow) return <Notice tone="success">{t('allowed', { host: shownHost })}</Notice>;
  return (
    <Notice tone="warning" title={t('refused', { count, time: format.time(lastAt, site.timeZone) })}>
      <p>{t(`reasons.${reason as SiteRefusalReason}`, { host: shownHost, domain: site.readableDomain })}</p>
      {host && (
        <Button
          size="small"
          className="mt-2 max-w-full"
          pending={api.pending}
          onClick={() =>
            api.call('PATCH', `/sites/${site.id}`, {
              aliases: [...site.aliases, host],
              expected: { aliases: site.aliases },
            })
          }
        >
          <span className="truncate">{t('allow', { host: shownHost })}</span>
        </Button>
      )}
      <Notice tone="error" className="mt-2">
        {api.error}
      </Notice>
    </Notice>
  );
}

/** Waits for the first view, and says why reports are being refused. */
export function FirstView({ site, initial }: { site: ShownSite; initial: SiteStatus }): ReactNode {
  const t = useTranslations('install.status');
  const { status, isStale } = useStatus(site.id, initial);
  // Any live site has crawlers. They are news only while they are all that has come.
  const refusals = status.refusals.filter(({ reason }) => !status.hasViews || reason !== 'crawler');
  return (
    <>
      {status.hasViews ? (
        <Notice tone="success" title={t('counting')}>
          <p>{t('views', { count: status.views })}</p>
          <ButtonLink href={paths.site(site.id)} variant="primary" size="small" className="mt-2">
            {t('openDashboard')}
          </ButtonLink>
        </Notice>
      ) : (
        <Notice title={t('waiting')}>{t('waitingHint', { domain: site.readableDomain })}</Notice>
      )}
      {isStale && <Notice tone="error">{t('stale')}</Notice>}
      {refusals.map((refusal) => (
        <Refusal key={refusal.reason} site={site} refusal={refusal} />
      ))}
    </>
  );
}
