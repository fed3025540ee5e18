'use client';
import { useTranslations } from 'next-intl';
import { useCallback, useState, type ReactNode } from 'react';
import { changeBetween, counted } from '@/components/dashboard/change';
import { Headline } from '@/components/dashboard/headline';
import { useFormat } from '@/components/i18n/format';
import { fetchJson, usePolling } from '@/components/ui/polling';
import type { Live } from '@/lib/sites/model/shapes';

const POLL_MS = 10_000;

export function LiveHeadline({ initial, url }: { initial: Live; url: string }): ReactNode {
  const t = useTranslations('site.live');
  const format = useFormat();
  // Null after a failed poll, as an old number must not pass for a live one.
  const [live, setLive] = useState<Live | null>(initial);

  const ask = useCallback(async () => {
    setLive(await fetchJson<Live>(url, { signal: AbortSignal.timeout(POLL_MS) }));
  }, [url]);
  usePolling(ask, POLL_MS);

  const { minutes } = initial;
  return (
    <Headline
      label={t('label', { minutes })}
      value={live && format.count(live.views)}
      explanation={t('about', { minutes })}
      previous={live ? t('previous', { minutes, count: live.previousViews }) : undefined}
      change={live ? changeBetween(counted(live.views), counted(live.previousViews)) : undefined}
      note={
        <span className="flex items-center gap-1.5">
          <span className={`size-1.5 rounded-full ${live ? 'bg-series-1' : 'bg-bad'}`} />
          {t(live ? 'on' : 'off')}
        </span>
      }
    />
  );
}
