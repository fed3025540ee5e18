import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { RankedList } from '@/components/dashboard/ranked-list';
import { TabbedCard } from '@/components/dashboard/tabbed-card';
import { InfoTip } from '@/components/ui/info-tip';
import type { OverviewData } from '@/lib/bots/dashboard/data';
import { ACTION_TABS } from '@/lib/bots/dashboard/screens';
import { OTHER } from '@/lib/bots/model/counters';
import { sum } from '@/lib/common/lists';
import { BotCsvLink } from './bot-csv-link';
import { Estimated } from './estimated';
import { MeasuredNote, NamePeriods } from './measured-periods';
import type { PanelProps } from './panel-props';

export function ActionsCard({ data }: PanelProps<OverviewData>): ReactNode {
  const t = useTranslations('bots');
  const { tab, rows, measured } = data.actions;
  const title = t('activity.title');
  const label = t(`activity.${tab}`);
  return (
    <TabbedCard
      title={title}
      view={data.view}
      param="actions"
      tabs={ACTION_TABS.map((key) => ({ key, label: t(`activity.${key}`) }))}
      selected={tab}
      actions={
        <>
          <InfoTip about={title}>{t('activity.about')}</InfoTip>
          <BotCsvLink data={data} route={`breakdown/${tab}`} of={label} />
        </>
      }
    >
      <RankedList
        key={tab}
        label={label}
        columns={{ name: t(`columns.${tab}`), value: t('columns.events'), extra: t('columns.users') }}
        rows={rows.map(({ name, events, users, usersMargin, usersMissing }) => ({
          key: name,
          label: name === OTHER ? t('dashboard.other') : name,
          value: events,
          extra: <Estimated value={users} margin={usersMargin} missing={usersMissing} />,
          aside: <NamePeriods measured={measured} name={name} />,
        }))}
        total={sum(rows, ({ events }) => events)}
      />
      <MeasuredNote measured={measured} facet="command" />
    </TabbedCard>
  );
}
