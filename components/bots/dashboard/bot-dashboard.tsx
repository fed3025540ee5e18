import { Bot } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { CompareToggle, RangePicker } from '@/components/dashboard/range-picker';
import { WithNotes } from '@/components/notes/with-notes';
import { ButtonLink } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { EmptyState } from '@/components/ui/empty-state';
import { paths } from '@/lib/paths';
import { BlocksPanel, EventList, HoursPanel } from './activity-panels';
import { BotTrust } from './bot-trust';
import { ChannelsPanel } from './channels-panel';
import { CountingNotices, LostDaysNotice, RangeNotices } from './dashboard-notices';
import { DiagnosisBoard } from './diagnosis-board';
import { MonthsPanel } from './months-panel';
import { Overview } from './overview';
import type { PanelProps } from './panel-props';
import { ReturnsPanel } from './returns-panel';

function NotInstalled({ data }: PanelProps): ReactNode {
  const t = useTranslations('bots.dashboard.notInstalled');
  const install = (
    <ButtonLink variant="primary" href={paths.bot(data.botId, 'install')}>
      {t('action')}
    </ButtonLink>
  );
  return (
    <Card>
      <EmptyState icon={<Bot />} title={t('title')} action={data.canManage && install}>
        {t(data.canManage ? 'text' : 'textForReaders')}
      </EmptyState>
    </Card>
  );
}

export function BotDashboard({ data }: PanelProps): ReactNode {
  const { view, choice, stats, months } = data;
  if (!stats.lastEventAt && !stats.savedOnly && !months.some(({ events }) => events > 0)) {
    return (
      <>
        <CountingNotices data={data} />
        <LostDaysNotice data={data} />
        <NotInstalled data={data} />
        <BotTrust data={data} />
      </>
    );
  }
  return (
    <WithNotes
      notes={data.notes}
      path={`/bots/${data.botId}/notes`}
      today={stats.today}
      canManage={data.canManage}
      shareToken={data.csvParams.share}
    >
      <CountingNotices data={data} />
      <RangePicker view={view} choice={choice} timeZone={stats.timeZone}>
        <CompareToggle view={view} />
      </RangePicker>
      <RangeNotices data={data} />
      <Overview data={data} />
      <div className="grid gap-3 sm:gap-5 lg:grid-cols-2">
        <ChannelsPanel data={data} />
        <MonthsPanel data={data} />
      </div>
      <DiagnosisBoard data={data} />
      <div className="grid gap-3 sm:gap-5 lg:grid-cols-2">
        <ReturnsPanel data={data} />
        <BlocksPanel data={data} />
        <EventList data={data} facet="command" />
        <EventList data={data} facet="kind" />
      </div>
      <HoursPanel data={data} />
      <BotTrust data={data} />
    </WithNotes>
  );
}
