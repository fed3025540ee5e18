import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Histogram } from '@/components/charts/histogram';
import { TrendChart } from '@/components/charts/trend-chart';
import { Headline, Headlines } from '@/components/dashboard/headline';
import { useFormat } from '@/components/i18n/format';
import type { BotBreakdown } from '@/lib/bots/model/shapes';
import { measuredValues, useDayPoints } from './day-series';
import type { PanelProps } from './panel-props';

export function HoursPanel({ data, hours }: PanelProps & { hours: BotBreakdown['rows'] }): ReactNode {
  const t = useTranslations('bots');
  return (
    <Histogram
      label={t('activity.hour')}
      columns={{ bin: t('activity.hourIn', { timeZone: data.stats.timeZone }), value: t('columns.events') }}
      bins={hours.map(({ name, events }) => {
        const hour = name.padStart(2, '0');
        return { label: hour, title: `${hour}:00–${hour}:59`, value: events };
      })}
    />
  );
}

const MEMBERSHIP = ['blocks', 'unblocks'] as const;

export function BlocksPanel({ data }: PanelProps): ReactNode {
  const t = useTranslations('bots.blocks');
  const format = useFormat();
  const points = useDayPoints(data);
  return (
    <>
      <div className="-mx-2 -mt-2 sm:-mx-3.5">
        <Headlines>
          {MEMBERSHIP.map((each) => (
            <Headline
              key={each}
              label={t(`${each}.label`)}
              value={format.count(data.stats[each])}
              explanation={t(`${each}.text`)}
            />
          ))}
        </Headlines>
      </div>
      <TrendChart
        label={t('title')}
        size="medium"
        points={points}
        series={MEMBERSHIP.map((each, index) => ({
          name: t(`${each}.label`),
          values: measuredValues(data, data.days, (day) => day[each]),
          colour: index === 0 ? 4 : 1,
        }))}
      />
    </>
  );
}
