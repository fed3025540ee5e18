import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import type { PanelProps } from '@/components/bots/dashboard/panel-props';
import { CsvLink } from '@/components/dashboard/csv-link';
import { ClientMessages } from '@/components/i18n/client-messages';
import { Card } from '@/components/ui/card';
import { Figures } from '@/components/ui/figures';
import { InfoTip } from '@/components/ui/info-tip';
import type { ChannelPage } from '@/lib/bots/dashboard/channel-data';
import { AddCostButton } from './add-cost-button';
import { ChannelFigure, type ColumnName } from './channel-columns';
import { RevenueCoverage } from './cost-figures';
import { CostList } from './cost-list';

/** What a channel cost and earned. A manager also gets each cost, and the form that adds one. */
export function ChannelMoney({ data, page: { row, report, costList } }: PanelProps & { page: ChannelPage }): ReactNode {
  const t = useTranslations('channels');
  const { botId, stats } = data;
  const hasFigures = Boolean(row.cost?.length || row.revenue?.length);
  if (!hasFigures && !costList) return null;
  const columns: ColumnName[] =
    report.payments > 0 ? ['cost', 'costPerUser', 'costPerPayer', 'revenue'] : ['cost', 'costPerUser'];
  const title = t('money.title');
  return (
    <Card
      title={title}
      actions={
        <>
          {costList && <AddCostButton data={data} channel={row.name} sums={costList} />}
          <InfoTip about={title}>
            <p>{t('money.aboutCost')}</p>
            <p>{t('money.aboutRevenue')}</p>
          </InfoTip>
          {!!costList?.length && (
            <CsvLink path={`/bots/${botId}/costs`} params={{ channel: row.name }} of={t('costs.title')} />
          )}
        </>
      }
    >
      {hasFigures && (
        <Figures
          figures={columns.map((column) => ({
            label: t(`${column}.label`),
            value: <ChannelFigure row={row} column={column} />,
          }))}
        />
      )}
      {hasFigures && <RevenueCoverage revenue={report.revenue} />}
      {costList && (
        <ClientMessages of={['channels.costs']}>
          <CostList botId={botId} costs={costList} from={stats.from} to={stats.to} />
        </ClientMessages>
      )}
    </Card>
  );
}
