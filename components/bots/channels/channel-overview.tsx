import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { measuredValues, useDayPoints } from '@/components/bots/dashboard/day-series';
import { EstimatedHeadline } from '@/components/bots/dashboard/estimated';
import type { PanelProps } from '@/components/bots/dashboard/panel-props';
import { TrendChart } from '@/components/charts/trend-chart';
import { CsvLink } from '@/components/dashboard/csv-link';
import { Headline, Headlines } from '@/components/dashboard/headline';
import { useFormat } from '@/components/i18n/format';
import { NoteList } from '@/components/notes/note-list';
import type { ChannelPage } from '@/lib/bots/dashboard/channel-data';
import type { ChannelRow } from '@/lib/bots/model/channel-report';
import { isWithin } from '@/lib/bots/model/measured';

function CameBack({ cameBack: { share, margin, missing, weeks } }: Pick<ChannelRow, 'cameBack'>): ReactNode {
  const t = useTranslations('channels.cameBack');
  const format = useFormat();
  const explanation = (
    <>
      <p>{t('text')}</p>
      {weeks[0] && <p>{t('weeks', { count: weeks.length, first: format.day(weeks[0]) })}</p>}
    </>
  );
  return (
    <EstimatedHeadline
      label={t('label')}
      explanation={explanation}
      value={share}
      margin={margin}
      missing={missing}
      unit="share"
    />
  );
}

/** A channel's people, and its starts by day. */
export function ChannelOverview({ data, page }: PanelProps & { page: ChannelPage }): ReactNode {
  const t = useTranslations('channels');
  const format = useFormat();
  const points = useDayPoints(data);
  const { botId, days, stats, csvParams } = data;
  const { row, report, periods } = page;
  const startsByDate = new Map(page.days.map(({ date, events }) => [date, events]));
  const values = measuredValues(data, days, ({ date }) =>
    periods && !isWithin(periods, date) ? null : (startsByDate.get(date) ?? 0),
  );
  const people = (name: 'users' | 'newUsers' | 'onlyStarted' | 'payers'): ReactNode => (
    <EstimatedHeadline
      label={t(`${name}.label`)}
      explanation={<p>{t(`${name}.text`)}</p>}
      value={row[name]}
      margin={row[`${name}Margin`]}
      missing={row[`${name}Missing`]}
    />
  );
  const from = days[0]?.date ?? stats.from;
  const label = t('starts.series');
  return (
    <section aria-label={t('page.people')} className="panel flex flex-col gap-2 p-2 sm:p-3">
      <Headlines>
        <Headline label={t('starts.label')} value={format.count(row.starts)} explanation={<p>{t('starts.text')}</p>} />
        {people('users')}
        {people('newUsers')}
        {people('onlyStarted')}
        <CameBack cameBack={row.cameBack} />
        {report.payments > 0 && people('payers')}
      </Headlines>
      <div className="px-1 sm:px-3">
        <TrendChart
          label={label}
          size="medium"
          points={points}
          series={[{ name: label, values, shape: 'bar' }]}
          actions={<CsvLink path={`/bots/${botId}/channel-days`} params={{ ...csvParams, from }} of={label} />}
        />
        <NoteList from={from} to={stats.to} />
      </div>
    </section>
  );
}
