'use client';
import { useTranslations } from 'next-intl';
import { useEffect, useState, type ReactNode } from 'react';
import { changeBetween, counted } from '@/components/dashboard/change';
import { Headline } from '@/components/dashboard/headline';
import { useFormat } from '@/components/i18n/format';
import type { Live } from '@/lib/web/queries/shapes';

const POLL_MS = 10_000;

export function LiveHeadline({ initial, url }: { initial: Live; url: string }): ReactNode {
  const t = useTranslations('site.live');
  const format = useFormat();
  // Null after a failed poll, as an old number must not pass for a live one.
  const [live, setLive] = useState<Live | null>(initial);

  useEffect(() => {
    async function poll(): Promise<void> {
      if (document.hidden) return;
      const reading = fetch(url, { signal: AbortSignal.timeout(POLL_MS) }).then((reply) =>
        reply.ok ? reply.json() : null,
      );
      setLive(await reading.catch(() => null));
    }
    const timer = setInterval(poll, POLL_MS);
    document.addEventListener('visibilitychange', poll);
    return () => {
      clearInterval(timer);
      document.removeEventListener('visibilitychange', poll);
    };
  }, [url]);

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
