import type { BotDashboardData } from '@/lib/bots/dashboard/data';

export interface PanelProps {
  data: BotDashboardData;
}
