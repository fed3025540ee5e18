import type { ReactNode } from 'react';
import type { PanelProps } from '@/components/bots/dashboard/panel-props';
import { ClientMessages } from '@/components/i18n/client-messages';
import { STARS } from '@/components/i18n/stars';
import { AddCost } from './add-cost';

interface AddCostButtonProps extends PanelProps {
  channel: string | string[];
  /** Sums on the screen. The form offers the first one's currency. */
  sums: { currency: string }[];
}

export function AddCostButton({ data: { botId, stats }, channel, sums }: AddCostButtonProps): ReactNode {
  const { from, to, today } = stats;
  const offered = { date: to < today ? to : today, currency: sums[0]?.currency ?? STARS.code };
  return (
    <ClientMessages of={['channels.costs']}>
      <AddCost botId={botId} from={from} to={to} channel={channel} {...offered} />
    </ClientMessages>
  );
}
