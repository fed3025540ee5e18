import type { ReactNode } from 'react';
import { ChannelsCard } from '@/components/bots/channels/channels-card';
import { CohortsCard } from '@/components/bots/retention/cohorts-card';
import { FunnelCard } from '@/components/bots/retention/funnel-card';
import type { OverviewData } from '@/lib/bots/dashboard/data';
import { ActionsCard } from './actions-card';
import { AudienceCard } from './audience-card';
import { Overview } from './overview';
import type { PanelProps } from './panel-props';
import { PatternsCard } from './patterns-card';
import { RevenueCard } from './revenue-card';

export function OverviewScreen({ data }: PanelProps<OverviewData>): ReactNode {
  return (
    <>
      <Overview data={data} />
      <ChannelsCard data={data} />
      <CohortsCard data={data} cohorts={data.cohorts} />
      <FunnelCard data={data} funnel={data.funnel} />
      <div className="grid gap-3 sm:gap-5 lg:grid-cols-2">
        <ActionsCard data={data} />
        <RevenueCard data={data} />
        <AudienceCard data={data} />
        <PatternsCard data={data} />
      </div>
    </>
  );
}
