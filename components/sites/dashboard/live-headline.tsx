'use client';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { changeBetween, counted } from '@/components/dashboard/change';
import { Headline } from '@/components/dashboard/headline';
import { useFormat } from '@/components/i18n/format';
import { useLive } from '@/components/sites/audience/use-live';
import type { Live } from '@/lib/sites/model/audience-shapes';

export function LiveHeadline({ initial, url }: { initial: Live; url: string }): ReactNode {
  const t = useTranslations('site.live');
  const format = useFormat();
  const live = useLive(initial, url);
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
