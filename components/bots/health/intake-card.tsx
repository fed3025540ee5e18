import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { WrongKeyNotice } from '@/components/bots/install/wrong-key-notice';
import { useFormat } from '@/components/i18n/format';
import { code } from '@/components/i18n/rich-text';
import { Card } from '@/components/ui/card';
import { Figures } from '@/components/ui/figures';
import { Notice } from '@/components/ui/notice';
import { Table } from '@/components/ui/table';
import type { Bot } from '@/lib/bots/model/bot';
import type { BotHealth, BotStats } from '@/lib/bots/model/shapes';

/** @param stats Of the 30 days that `health.faults` covers. */
export function IntakeCard({ bot, health, stats }: { bot: Bot; health: BotHealth; stats: BotStats }): ReactNode {
  const t = useTranslations('bots');
  const format = useFormat();
  const { faults, lastEventAt, wrongKey } = health;
  const latest = lastEventAt
    ? t('install.latest', { time: format.time(lastEventAt, bot.timeZone) })
    : t('health.noEvent');
  return (
    <Card title={t('health.intake')} description={latest}>
      {wrongKey && <WrongKeyNotice wrongKey={wrongKey} timeZone={bot.timeZone} />}
      <Figures
        figures={(['events', 'eventsMissingUser', 'rejected', 'dropped', 'writeErrors'] as const).map((name) => ({
          label: t(`health.counts.${name}.label`),
          value: format.count(stats[name]),
          note: t(`health.counts.${name}.note`),
        }))}
      />
      <Notice tone="warning">
        {stats.eventsMissingUser > 0 && t.rich('dashboard.missingUser.text', { count: stats.eventsMissingUser, code })}
      </Notice>
      {faults.length > 0 && (
        <Table
          label={t('health.refusals')}
          className="max-h-80"
          columns={[
            { label: t('columns.date') },
            { label: t('columns.cause') },
            { label: t('columns.count'), numeric: true },
          ]}
          rows={faults.map(({ date, reason, count }) => ({
            key: `${date} ${reason}`,
            cells: [
              <span key="date" className="whitespace-nowrap">
                {format.day(date, 'short')}
              </span>,
              t(`refusals.${reason}`),
              format.count(count),
            ],
          }))}
        />
      )}
    </Card>
  );
}
