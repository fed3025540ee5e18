import { ArrowLeft } from 'lucide-react';
import { useTranslations } from 'next-intl';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { NamePeriods } from '@/components/bots/dashboard/measured-periods';
import type { PanelProps } from '@/components/bots/dashboard/panel-props';
import { ImportedUsersCard } from '@/components/bots/lifetime/imported-users-card';
import { CohortsCard } from '@/components/bots/retention/cohorts-card';
import { CsvLink } from '@/components/dashboard/csv-link';
import { ViewLink } from '@/components/dashboard/view-link';
import { buttonClass } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { EmptyState } from '@/components/ui/empty-state';
import { Notice } from '@/components/ui/notice';
import type { ChannelData } from '@/lib/bots/dashboard/data';
import type { ChannelPage } from '@/lib/bots/dashboard/channel-data';
import { tabHref } from '@/lib/bots/dashboard/screens';
import { OTHER } from '@/lib/bots/model/counters';
import { paths } from '@/lib/paths';
import { ChannelMoney } from './channel-money';
import { ChannelOverview } from './channel-overview';

function BackLink({ data }: PanelProps): ReactNode {
  const t = useTranslations('channels.page');
  return (
    <ViewLink href={tabHref(data.view, 'overview')} scroll className={buttonClass({ variant: 'ghost', size: 'small' })}>
      <ArrowLeft />
      {t('back')}
    </ViewLink>
  );
}

function NoStarts({ data: { botId, canManage }, page }: PanelProps & { page: ChannelPage }): ReactNode {
  const t = useTranslations('channels');
  const { hasRule, imported } = page;
  return (
    <Notice title={t('page.noStarts')}>
      {t(hasRule ? 'page.tryAnotherRange' : 'page.noRule')} {!imported && t('page.checkName')}{' '}
      {!hasRule && canManage && (
        <Link href={paths.bot(botId, 'channels')} prefetch={false} className="link">
          {t('list.setUp')}
        </Link>
      )}
    </Notice>
  );
}

/** One channel's page. */
export function ChannelScreen({ data }: PanelProps<ChannelData>): ReactNode {
  const t = useTranslations();
  const { botId, csvParams, page } = data;
  if (!page) {
    return (
      <Card>
        <EmptyState title={t('channels.page.badName')} action={<BackLink data={data} />}>
          {t('channels.costs.channelRule')}
        </EmptyState>
      </Card>
    );
  }
  const { row, report, cohorts } = page;
  const name = row.name === OTHER ? t('bots.dashboard.other') : row.name;
  return (
    <>
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
        <BackLink data={data} />
        <h2 className="min-w-0 text-xl font-semibold tracking-tight wrap-anywhere">
          <bdi>{name}</bdi>
        </h2>
        <NamePeriods measured={report.measured} name={row.name} />
        <span className="ml-auto">
          <CsvLink path={`/bots/${botId}/channel-report`} params={{ ...csvParams, channel: row.name }} of={name} />
        </span>
      </div>
      {row.name === OTHER && <Notice>{t('channels.page.other')}</Notice>}
      {row.isPartial && <Notice>{t('channels.page.partial')}</Notice>}
      {row.starts === 0 && !row.isPartial && <NoStarts data={data} page={page} />}
      {(page.days.length > 0 || row.payments > 0) && <ChannelOverview data={data} page={page} />}
      <ChannelMoney data={data} page={page} />
      {cohorts.rows.length > 0 && <CohortsCard data={data} cohorts={cohorts} channel={row.name} />}
      <ImportedUsersCard row={page.imported} />
    </>
  );
}
