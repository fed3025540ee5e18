import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { TrendChart } from '@/components/charts/trend-chart';
import { changeBetween, counted, countedInBursts, type Measure } from '@/components/dashboard/change';
import { Headline, Headlines } from '@/components/dashboard/headline';
import { useFormat } from '@/components/i18n/format';
import { NoteList } from '@/components/notes/note-list';
import type { OverviewData } from '@/lib/bots/dashboard/data';
import type { BotDay, BotStats, Estimate } from '@/lib/bots/model/shapes';
import { hrefWith } from '@/lib/common/view';
import { BotCsvLink } from './bot-csv-link';
import { estimated, measuredValues, useDayPoints } from './day-series';
import type { PanelProps } from './panel-props';

const METRICS = ['users', 'users7', 'users30', 'newUsers', 'events', 'duplicates'] as const;
type Metric = (typeof METRICS)[number];

const isExact = (metric: Metric): metric is 'events' | 'duplicates' => metric === 'events' || metric === 'duplicates';

function read(figures: BotStats | BotDay, metric: Metric): Estimate | null {
  if (isExact(metric)) return { value: figures[metric], margin: 0 };
  if (metric !== 'users') return figures[metric];
  return figures.users === null ? null : { value: figures.users, margin: figures.usersMargin ?? 0 };
}

function measure(stats: BotStats, metric: Metric): Measure | null {
  const reading = read(stats, metric);
  if (!reading) return null;
  if (metric === 'events') return countedInBursts(reading.value, stats.userDays);
  // A margin is two standard errors.
  return counted(reading.value, reading.margin / 2 / Math.max(1, reading.value));
}

function BotHeadline({
  data,
  metric,
  selected,
}: PanelProps<OverviewData> & { metric: Metric; selected: boolean }): ReactNode {
  const t = useTranslations('bots.overview');
  const format = useFormat();
  const { stats, comparison, view } = data;
  const reading = read(stats, metric);
  const now = comparison && measure(comparison.current, metric);
  const before = comparison && measure(comparison.previous, metric);
  const compared = comparison && now && before && !stats.savedOnly && { ...comparison, now, before };
  return (
    <Headline
      label={t(`${metric}.label`)}
      value={reading && format.count(reading.value)}
      approximate={!isExact(metric)}
      note={reading ? reading.margin > 0 && t('marginNote', { margin: reading.margin }) : t('expired')}
      explanation={
        <>
          <p>{t(`${metric}.text`, { sum: stats.userDays })}</p>
          {!isExact(metric) && <p>{reading ? t('margin', { margin: reading.margin }) : t('expiredText')}</p>}
        </>
      }
      change={compared ? changeBetween(compared.now, compared.before) : undefined}
      // More users or events can be a flood as well as growth: the diagnosis says which, not a colour.
      better={metric === 'duplicates' ? 'lower' : 'neither'}
      previous={
        compared
          ? t('compared', {
              now: compared.now.value,
              days: format.days(compared.current.from, compared.current.to),
              before: compared.before.value,
              daysBefore: format.days(compared.previous.from, compared.previous.to),
            })
          : undefined
      }
      href={hrefWith(view, { metric: metric === 'users' ? undefined : metric })}
      selected={selected}
    />
  );
}

export function Overview({ data }: PanelProps<OverviewData>): ReactNode {
  const t = useTranslations('bots.overview');
  const format = useFormat();
  const points = useDayPoints(data, { markUnusual: true });
  const { view, stats, days, overlay } = data;
  const metric = METRICS.find((name) => name === view.params.metric) ?? 'users';
  const name = t(`${metric}.series`);
  const drawn = estimated(measuredValues(data, days, (day) => read(day, metric)));
  const previous = overlay && {
    values: measuredValues(data, overlay, (day) => read(day, metric)?.value ?? null),
    titles: overlay.map(({ date }) => format.day(date, 'full')),
  };
  return (
    <section aria-label={t('title')} className="panel flex flex-col gap-2 p-2 sm:p-3">
      <Headlines>
        {METRICS.map((each) => (
          <BotHeadline key={each} data={data} metric={each} selected={each === metric} />
        ))}
      </Headlines>
      <div className="px-1 sm:px-3">
        <TrendChart
          label={name}
          points={points}
          series={[{ name, ...(isExact(metric) ? { values: drawn.values } : drawn), ...(previous && { previous }) }]}
          actions={<BotCsvLink data={data} route="stats" of={name} span="charted" />}
        />
        <NoteList from={days[0]?.date ?? stats.from} to={stats.to} />
      </div>
    </section>
  );
}
