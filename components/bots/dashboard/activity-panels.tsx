import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Histogram } from '@/components/charts/histogram';
import { TrendChart } from '@/components/charts/trend-chart';
import { Headline, Headlines } from '@/components/dashboard/headline';
import { RankedList } from '@/components/dashboard/ranked-list';
import { useFormat } from '@/components/i18n/format';
import { Card } from '@/components/ui/card';
import type { OverviewData } from '@/lib/bots/dashboard/data';
import { OTHER } from '@/lib/bots/model/counters';
import { BotCsvLink } from './bot-csv-link';
import { measuredValues, useDayPoints } from './day-series';
import { MeasuredNote, NamePeriods } from './measured-periods';
import type { PanelProps } from './panel-props';

export function EventList({ data, facet }: PanelProps<OverviewData> & { facet: 'kind' | 'command' }): ReactNode {
  const t = useTranslations('bots');
  const rows = data.breakdowns[facet];
  const title = t(`activity.${facet}`);
  return (
    <Card title={title} actions={<BotCsvLink data={data} route={`breakdown/${facet}`} of={title} />}>
      <RankedList
        label={title}
        columns={{ name: t(`columns.${facet}`), value: t('columns.events') }}
        rows={rows.map(({ name, events }) => ({
          key: name,
          label: name === OTHER ? t('dashboard.other') : name,
          value: events,
          aside: facet === 'command' && <NamePeriods measured={data.measured.command} name={name} />,
        }))}
        total={rows.reduce((sum, { events }) => sum + events, 0)}
      />
      {facet === 'command' && <MeasuredNote measured={data.measured.command} facet="command" />}
    </Card>
  );
}

export function HoursPanel({ data }: PanelProps<OverviewData>): ReactNode {
  const t = useTranslations('bots');
  const title = t('activity.hour');
  return (
    <Card title={title} actions={<BotCsvLink data={data} route="breakdown/hour" of={title} />}>
      <Histogram
        label={title}
        columns={{ bin: t('activity.hourIn', { timeZone: data.stats.timeZone }), value: t('columns.events') }}
        bins={data.breakdowns.hour.map(({ name, events }) => {
          const hour = name.padStart(2, '0');
          return { label: hour, title: `${hour}:00–${hour}:59`, value: events };
        })}
      />
    </Card>
  );
}

const MEMBERSHIP = ['blocks', 'unblocks'] as const;

export function BlocksPanel({ data }: PanelProps): ReactNode {
  const t = useTranslations('bots.blocks');
  const format = useFormat();
  const points = useDayPoints(data);
  const title = t('title');
  return (
    <Card title={title} actions={<BotCsvLink data={data} route="stats" of={title} span="charted" />}>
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
        label={title}
        size="medium"
        points={points}
        series={MEMBERSHIP.map((each, index) => ({
          name: t(`${each}.label`),
          values: measuredValues(data, data.days, (day) => day[each]),
          colour: index === 0 ? 4 : 1,
        }))}
      />
    </Card>
  );
}
