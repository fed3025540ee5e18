import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import type { Series } from '@/components/charts/series';
import { TrendChart } from '@/components/charts/trend-chart';
import { Headlines } from '@/components/dashboard/headline';
import { Card } from '@/components/ui/card';
import type { DiagnosisData } from '@/lib/bots/dashboard/data';
import { OTHER } from '@/lib/bots/model/counters';
import { isWithin } from '@/lib/bots/model/measured';
import type { Periods } from '@/lib/bots/model/shapes';
import { BotCsvLink } from './bot-csv-link';
import { measuredValues, useDayPoints, useMetricSeries } from './day-series';
import { MetricHeadline } from './metric-headline';
import type { PanelProps } from './panel-props';
import { UnusualDays } from './unusual-days';

type Signal = 'events' | 'users' | 'duplicates' | 'channels' | 'errorRate';

/** The second colour is the marks', and the sixth, grey, is for the remaining channels together. */
const CHANNEL_COLOURS = [1, 3, 4, 5];

function zerosWithin(data: DiagnosisData, periods: Periods): Series['values'] {
  return measuredValues(data, data.days, ({ date }) => (isWithin(periods, date) ? 0 : null));
}

function channelSeries(data: DiagnosisData, restName: string): Series[] {
  const {
    days,
    channelDays: { rows, measured },
  } = data;
  const totals = new Map<string, number>();
  for (const { name, events } of rows) totals.set(name, (totals.get(name) ?? 0) + events);
  const largest = [...totals]
    .filter(([name]) => name !== OTHER)
    .sort((a, b) => b[1] - a[1])
    .slice(0, CHANNEL_COLOURS.length)
    .map(([name]) => name);

  const dayIndex = new Map(days.map(({ date }, index) => [date, index]));
  const bars = [...largest, ...(totals.size > largest.length ? [restName] : [])].map((name, index) => ({
    name,
    shape: 'bar' as const,
    colour: index < largest.length ? CHANNEL_COLOURS[index] : 6,
    values: zerosWithin(data, measured.names.find((each) => each.name === name)?.periods ?? measured.periods),
  }));
  for (const { date, name, events } of rows) {
    // A name that is not among the largest has index -1, which is the last series.
    const values = bars.at(largest.indexOf(name))?.values;
    const at = dayIndex.get(date);
    if (values && at !== undefined) values[at] = (values[at] ?? 0) + events;
  }
  return bars;
}

export function DiagnosisBoard({ data }: PanelProps<DiagnosisData>): ReactNode {
  const t = useTranslations('bots.diagnosis');
  const { days } = data;
  const points = useDayPoints(data, { markUnusual: true });
  const seriesOf = useMetricSeries(data);
  const line = (metric: 'events' | 'users' | 'duplicates', colour: number): Series[] => [
    { name: t(`charts.${metric}`), ...seriesOf(metric), colour },
  ];
  const errorRate = { name: t('charts.errorRate'), values: measuredValues(data, days, (day) => day.errorRate) };
  const { periods } = data.channelDays.measured;
  const channels = channelSeries(data, t('otherChannels'));
  const charts: { signal: Signal; series: Series[] }[] = [
    { signal: 'events', series: line('events', 3) },
    { signal: 'users', series: line('users', 1) },
    { signal: 'duplicates', series: line('duplicates', 6) },
    {
      signal: 'channels',
      series: channels.length
        ? channels
        : [{ name: t(periods.length ? 'noChannels' : 'noChannelRules'), values: zerosWithin(data, periods) }],
    },
    { signal: 'errorRate', series: [{ ...errorRate, colour: 4 }] },
  ];

  return (
    <Card id="diagnosis" title={t('title')} description={t('text')}>
      <div className="-mx-2 sm:-mx-3.5">
        <Headlines>
          {(['events', 'users', 'duplicates'] as const).map((metric) => (
            <MetricHeadline key={metric} data={data} metric={metric} />
          ))}
        </Headlines>
      </div>
      <div className="grid gap-x-10 gap-y-6 lg:grid-cols-[minmax(0,1fr)_20rem]">
        {/* Stacked charts are easier to tell apart with each legend above its chart. */}
        <div className="flex min-w-0 flex-col gap-1 [&_span]:wrap-anywhere [&>figure]:flex-col-reverse [&>figure]:gap-0">
          {charts.map(({ signal, series }) => {
            const label = t(`charts.${signal}`);
            const route = signal === 'channels' ? 'channel-days' : 'stats';
            return (
              <TrendChart
                key={signal}
                label={label}
                size="small"
                syncId="diagnosis"
                hideTimeAxis={signal !== 'errorRate'}
                unit={signal === 'errorRate' ? 'percent' : 'count'}
                points={points}
                series={series}
                actions={<BotCsvLink data={data} route={route} of={label} span="charted" />}
              />
            );
          })}
        </div>
        <UnusualDays data={data} />
      </div>
    </Card>
  );
}
