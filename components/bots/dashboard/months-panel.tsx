import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { useFormat } from '@/components/i18n/format';
import { Badge } from '@/components/ui/badge';
import { Card } from '@/components/ui/card';
import { Table } from '@/components/ui/table';
import type { OverviewData } from '@/lib/bots/dashboard/data';
import { BotCsvLink } from './bot-csv-link';
import type { PanelProps } from './panel-props';

export function MonthsPanel({ data }: PanelProps<OverviewData>): ReactNode {
  const t = useTranslations('bots');
  const format = useFormat();
  const { months, stats } = data;
  const longest = Math.max(1, ...months.map(({ users, userDays }) => Math.max(users, userDays)));
  const width = (value: number): { width: string } => ({ width: `${(value / longest) * 100}%` });
  const title = t('months.title');
  return (
    <Card
      title={title}
      description={t('months.text')}
      actions={<BotCsvLink data={data} route="months" of={title} span="all" />}
    >
      <Table
        label={title}
        className="max-h-80"
        columns={[
          { label: t('columns.month') },
          { label: t('columns.users'), numeric: true },
          { label: t('months.sum'), numeric: true },
        ]}
        rows={months.map(({ month, users, usersMargin, userDays }) => ({
          key: month,
          cells: [
            <div key="month" className="grid min-w-32 gap-1">
              <span className="flex items-center gap-2 whitespace-nowrap">
                {format.month(month)} {stats.today.startsWith(month) && <Badge>{t('months.soFar')}</Badge>}
              </span>
              <div className="relative h-1">
                <div className="absolute inset-y-0 rounded-full bg-line" style={width(userDays)} />
                <div className="absolute inset-y-0 rounded-full bg-series-1" style={width(users)} />
              </div>
            </div>,
            <span key="users" className="whitespace-nowrap">
              <span className="font-medium">≈{format.count(users)}</span>
              {usersMargin > 0 && <span className="text-xs text-muted"> ±{format.count(usersMargin)}</span>}
            </span>,
            <span key="sum" className="text-muted">
              ≈{format.count(userDays)}
            </span>,
          ],
        }))}
      />
    </Card>
  );
}
