import type { BotScreenData } from '@/lib/bots/dashboard/data';

/** Which kinds of number a screen shows, so that the trust panel warns of no others. */
export interface TrustTopics {
  /** New users, retention and cohorts. */
  retention: boolean;
  funnel: boolean;
  channels: boolean;
  payments: boolean;
  audience: boolean;
  miniApp: boolean;
  imports: boolean;
}

export function trustTopics(data: BotScreenData): TrustTopics {
  const overview = data.isInstalled && data.screen === 'overview' ? data : null;
  const channel = data.isInstalled && data.screen === 'channel' ? data.page : null;
  const retention = !!(overview ?? channel);
  return {
    retention,
    funnel: !!overview,
    channels: !!channel || !!overview?.channels.rows.length,
    payments: !!channel?.report.payments || !!overview?.sales.range.rows.length,
    audience: !!overview?.audience.rows.length,
    miniApp: data.hasMiniApp,
    imports: retention && data.hasImports,
  };
}
