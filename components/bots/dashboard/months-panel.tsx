import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { LifetimeUsers } from '@/components/bots/lifetime/lifetime-users';
import { useFormat } from '@/components/i18n/format';
import { Badge } from '@/components/ui/badge';
import { Table } from '@/components/ui/table';
import type { BotMonths } from '@/lib/bots/model/shapes';
import { Estimated } from './estimated';
import type { PanelProps } from './panel-props';

export function MonthsPanel({ data: { stats }, months }: PanelProps & { months: BotMonths['rows'] }): ReactNode {
  const t = useTranslations('bots');
  const format = useFormat();
  const longest = Math.max(1, ...months.map(({ users, userDays }) => Math.max(users, userDays)));
  const width = (value: number): { width: string } => ({ width: `${(value / longest) * 100}%` });
  return (
    <>
      <LifetimeUsers stats={stats} />
      <Table
        label={t('months.title')}
        className="max-h-80"
        columns={[
          { label: t('columns.month') },
          { label: t('columns.users'), numeric: true },
          { label: t('months.sum'), numeric: true },
        ]}
        rows={months.map(({ month, users, usersMargin, userDays }) => ({
          key: month,
          cells: [
            <div key="month" className="grid gap-1 sm:min-w-32">
              <span className="flex flex-wrap items-center gap-x-2 whitespace-nowrap">
                {format.month(month)} {stats.today.startsWith(month) && <Badge>{t('months.soFar')}</Badge>}
              </span>
              <div className="relative h-1">
                <div className="absolute inset-y-0 rounded-full bg-line" style={width(userDays)} />
                <div className="absolute inset-y-0 rounded-full bg-series-1" style={width(users)} />
              </div>
            </div>,
            <Estimated key="users" value={users} margin={usersMargin} />,
            <span key="sum" className="text-muted">
              ≈{format.count(userDays)}
            </span>,
          ],
        }))}
      />
      <p className="mt-auto text-[13px] text-muted">{t('months.text')}</p>
    </>
  );
}
