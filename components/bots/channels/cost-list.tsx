'use client';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { useShowAll } from '@/components/dashboard/use-show-all';
import { useFormat } from '@/components/i18n/format';
import { Badge } from '@/components/ui/badge';
import { ConfirmButton } from '@/components/ui/confirm-button';
import { useApi } from '@/components/ui/use-api';
import type { Cost } from '@/lib/bots/model/costs';

const FIRST_COSTS = 5;

interface CostListProps {
  botId: string;
  costs: Cost[];
  /** The range on the screen. */
  from: string;
  to: string;
}

function CostRow({ botId, cost, isInRange }: { botId: string; cost: Cost; isInRange: boolean }): ReactNode {
  const t = useTranslations('channels.costs');
  const format = useFormat();
  const api = useApi();
  const [date, amount] = [format.day(cost.date), format.money(cost.amount, cost.currency)];
  return (
    <li className="flex items-center gap-3 border-t py-1.5">
      <p className="flex min-w-0 flex-1 flex-wrap items-center gap-x-4">
        <time dateTime={cost.date} className="min-w-32 whitespace-nowrap text-muted tabular-nums">
          {date}
        </time>
        <span className="font-medium tabular-nums">{amount}</span>
        {!isInRange && <Badge>{t('outside')}</Badge>}
      </p>
      <ConfirmButton
        variant="ghost"
        label={t('delete')}
        title={t('deleteTitle')}
        error={api.error}
        onConfirm={() => api.call('DELETE', `/bots/${botId}/costs/${cost.id}`)}
      >
        {date} · {amount}
      </ConfirmButton>
    </li>
  );
}

export function CostList({ botId, costs, from, to }: CostListProps): ReactNode {
  const t = useTranslations('channels.costs');
  const { shownRows, showAllButton } = useShowAll(costs, FIRST_COSTS);
  if (!costs.length) return <p className="text-muted">{t('none')}</p>;
  return (
    <div className="flex flex-col gap-1">
      <ul aria-label={t('title')}>
        {shownRows.map((cost) => (
          <CostRow key={cost.id} botId={botId} cost={cost} isInRange={cost.date >= from && cost.date <= to} />
        ))}
      </ul>
      {showAllButton}
    </div>
  );
}
