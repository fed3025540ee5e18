import { Link2 } from 'lucide-react';
import { useTranslations } from 'next-intl';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { RankedList } from '@/components/dashboard/ranked-list';
import { useFormat } from '@/components/i18n/format';
import { ButtonLink } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import type { OverviewData } from '@/lib/bots/dashboard/data';
import { OTHER } from '@/lib/bots/model/counters';
import { paths } from '@/lib/paths';
import { BotCsvLink } from './bot-csv-link';
import { MeasuredNote, NamePeriods } from './measured-periods';
import type { PanelProps } from './panel-props';

export function ChannelsPanel({ data }: PanelProps<OverviewData>): ReactNode {
  const t = useTranslations('bots');
  const format = useFormat();
  const { breakdowns, stats, botId, canManage } = data;
  const measured = data.measured.channel;
  const hadNoRule = measured?.periods.length === 0;
  const isPartlyExpired = breakdowns.channel.some(({ usersMissing }) => usersMissing);
  const rows = breakdowns.channel.map(({ name, events, users, usersMargin }) => ({
    key: name,
    label: name === OTHER ? t('dashboard.other') : name,
    value: events,
    aside: <NamePeriods measured={measured} name={name} />,
    extra:
      users == null ? (
        '–'
      ) : (
        <>
          <span className="font-medium text-ink">≈{format.count(users)}</span>
          {!!usersMargin && <span className="text-xs"> ±{format.count(usersMargin)}</span>}
        </>
      ),
  }));
  const title = t('channelList.title');
  return (
    <Card
      title={title}
      description={t(isPartlyExpired ? 'channelList.expired' : 'channelList.text')}
      actions={
        <>
          {canManage && (
            <ButtonLink variant="ghost" size="small" href={paths.bot(botId, 'channels')}>
              <Link2 />
              {t('channelList.build')}
            </ButtonLink>
          )}
          <BotCsvLink data={data} route="breakdown/channel" of={title} />
        </>
      }
    >
      <RankedList
        label={title}
        columns={{
          name: t('columns.channel'),
          value: t('channelList.starts'),
          extra: t('columns.users'),
        }}
        rows={rows}
        empty={t(hadNoRule ? 'measured.channel.never' : 'channelList.empty')}
      />
      {!hadNoRule && <MeasuredNote measured={measured} facet="channel" />}
      {stats.unmatchedStarts > 0 && (
        <p className="mt-auto text-[13px] text-muted">
          {t('channelList.unmatched', { count: stats.unmatchedStarts })}{' '}
          {canManage && (
            <Link href={paths.bot(botId, 'channels')} prefetch={false} className="link">
              {t('channelList.setUp')}
            </Link>
          )}
        </p>
      )}
    </Card>
  );
}
