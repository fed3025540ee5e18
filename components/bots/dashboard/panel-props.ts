import type { BotDashboardData } from '@/lib/bots/dashboard/data';

/** A panel that only one screen has names that screen's data. */
export interface PanelProps<Data extends BotDashboardData = BotDashboardData> {
  data: Data;
}
