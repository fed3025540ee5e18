import { Bot } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { ChannelScreen } from '@/components/bots/channels/channel-screen';
import { CompareToggle, RangePicker } from '@/components/dashboard/range-picker';
import { ViewTabs } from '@/components/dashboard/view-tabs';
import { WithNotes } from '@/components/notes/with-notes';
import { ButtonLink } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { EmptyState } from '@/components/ui/empty-state';
import type { BotScreenData } from '@/lib/bots/dashboard/data';
import { tabHref, TABS } from '@/lib/bots/dashboard/screens';
import { paths } from '@/lib/paths';
import { BotTrust } from './bot-trust';
import { CountingNotices, LostDaysNotice, RangeNotices } from './dashboard-notices';
import { DiagnosisBoard } from './diagnosis-board';
import { OverviewScreen } from './overview-screen';
import type { PanelProps } from './panel-props';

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

function ScreenTabs({ data: { view, screen } }: PanelProps<BotScreenData>): ReactNode {
  const t = useTranslations('bots');
  const labels = { overview: t('overview.title'), diagnosis: t('diagnosis.title') };
  const tabs = TABS.map((tab) => ({ label: labels[tab], href: tabHref(view, tab), selected: tab === screen }));
  return (
    <div>
      <ViewTabs label={t('tabs.dashboard')} tabs={tabs} />
    </div>
  );
}

export function BotDashboard({ data }: PanelProps<BotScreenData>): ReactNode {
  const { view, choice, stats } = data;
  if (!data.isInstalled) {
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
        {data.screen !== 'channel' && (
          <>
            <ScreenTabs data={data} />
            <CompareToggle view={view} />
          </>
        )}
      </RangePicker>
      <RangeNotices data={data} />
      {data.screen === 'overview' && <OverviewScreen data={data} />}
      {data.screen === 'channel' && <ChannelScreen data={data} />}
      {data.screen === 'diagnosis' && <DiagnosisBoard data={data} />}
      <BotTrust data={data} />
    </WithNotes>
  );
}
