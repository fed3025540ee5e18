import { ArrowDown, ArrowUp } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { useFormat } from '@/components/i18n/format';
import { Badge } from '@/components/ui/badge';
import type { UnusualDay } from '@/lib/bots/queries/unusual-days';
import { BotCsvLink } from './bot-csv-link';
import { isLoss } from './day-series';
import type { PanelProps } from './panel-props';

function Finding({ day }: { day: UnusualDay }): ReactNode {
  const { date, departures, causes } = day;
  const t = useTranslations('bots.diagnosis');
  const format = useFormat();
  return (
    <li className="grid gap-1.5 rounded-xl border p-3.5 text-[13px] leading-relaxed">
      <p className="flex flex-wrap items-center gap-x-2 text-sm font-medium">
        <span className={isLoss(day) ? 'h-3 w-2 bg-bad/30' : 'size-2 rounded-full bg-series-2'} />
        {format.day(date, 'full')}
        {isLoss(day) && <Badge>{t('incomplete')}</Badge>}
      </p>
      {departures.map(({ signal, direction, value, norm }) => {
        const Arrow = direction === 'up' ? ArrowUp : ArrowDown;
        return (
          <p key={signal} className="flex gap-1.5 tabular-nums">
            <Arrow className="mt-1 size-3.5 shrink-0 text-warn" />
            {t('departure', { signal: t(`signals.${signal}`), value, norm: Math.round(norm) })}
          </p>
        );
      })}
      {causes.map(({ code, value = 0, norm = 0, channel = '' }) => (
        <p key={code} className="wrap-anywhere text-muted">
          {t.rich(`causes.${code}`, {
            value,
            norm,
            channel,
            lead: (text) => <strong className="font-medium text-ink">{text}</strong>,
          })}
        </p>
      ))}
      {causes.length === 0 && <p className="text-muted">{t('noCause')}</p>}
    </li>
  );
}

export function UnusualDays({ data }: PanelProps): ReactNode {
  const t = useTranslations('bots.diagnosis');
  const { unusualDays } = data;
  const title = t('unusual');
  return (
    <div className="flex min-w-0 flex-col gap-2 max-lg:order-first">
      <div className="flex items-center justify-between">
        <h3 className="font-semibold">{title}</h3>
        <BotCsvLink data={data} route="diagnosis" of={title} span="charted" />
      </div>
      {unusualDays.length === 0 ? (
        <p className="rounded-xl bg-sunken p-4 text-[13px] leading-relaxed text-muted">{t('none')}</p>
      ) : (
        // Focusable, so that a keyboard can scroll it.
        <ul aria-label={title} tabIndex={0} className="grid max-h-120 gap-2 overflow-y-auto lg:max-h-175">
          {unusualDays.map((day) => (
            <Finding key={day.date} day={day} />
          ))}
        </ul>
      )}
    </div>
  );
}
