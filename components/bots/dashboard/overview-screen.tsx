import type { ReactNode } from 'react';
import type { OverviewData } from '@/lib/bots/dashboard/data';
import { BlocksPanel, EventList, HoursPanel } from './activity-panels';
import { ChannelsPanel } from './channels-panel';
import { MonthsPanel } from './months-panel';
import { Overview } from './overview';
import type { PanelProps } from './panel-props';
import { ReturnsPanel } from './returns-panel';

export function OverviewScreen({ data }: PanelProps<OverviewData>): ReactNode {
  return (
    <>
      <Overview data={data} />
      <ChannelsPanel data={data} />
      <div className="grid gap-3 sm:gap-5 lg:grid-cols-2">
        <EventList data={data} facet="command" />
        <EventList data={data} facet="kind" />
        <ReturnsPanel data={data} />
        <BlocksPanel data={data} />
        <MonthsPanel data={data} />
        <HoursPanel data={data} />
      </div>
    </>
  );
}
