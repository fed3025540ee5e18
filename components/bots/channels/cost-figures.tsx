/** Sums of money, which stand one below the other and are never added across currencies. */
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { decimalsOfAverage, Estimated } from '@/components/bots/dashboard/estimated';
import { useFormat } from '@/components/i18n/format';
import { code } from '@/components/i18n/rich-text';
import { timesCost } from '@/lib/bots/model/best-channels';
import type { ChannelReport, ChannelRow, Sum } from '@/lib/bots/model/channel-report';
import { costMultiple } from './cost-multiple';

export type CostMeasure = 'costPerUser' | 'costPerPayer';

const NONE = <span className="font-normal text-muted">–</span>;

export function Remark({ children }: { children: ReactNode }): ReactNode {
  return <span className="text-xs font-normal tracking-normal text-muted">{children}</span>;
}

export function Sums({ sums = [] }: { sums: Sum[] | undefined }): ReactNode {
  const format = useFormat();
  if (!sums.length) return NONE;
  return sums.map(({ currency, amount }) => (
    <span key={currency} data-figure className="block">
      {format.money(amount, currency)}
    </span>
  ));
}

export function UnitCost({ row, measure }: { row: ChannelRow; measure: CostMeasure }): ReactNode {
  const t = useTranslations('channels');
  const format = useFormat();
  const missing = row[`${measure}Missing`];
  if (measure === 'costPerPayer' && row.costPerPayerAtLeast) {
    return row.costPerPayerAtLeast.map(({ currency, amount }) => (
      <span key={currency} className="block">
        {t('atLeast', { amount: format.money(amount, currency, decimalsOfAverage(amount, currency)) })}
      </span>
    ));
  }
  if (missing === 'nobody') return <Remark>{t(`${measure}.nobody`)}</Remark>;
  if (missing) return <Estimated value={null} margin={null} missing={missing} />;
  if (!row[measure]?.length) return NONE;
  return row[measure].map(({ currency, amount, margin }) => (
    <span key={currency} className="block">
      <Estimated value={amount} margin={margin} currency={currency} />
    </span>
  ));
}

/** Less than once is not marked as a loss, as payments may lack their channel or be yet to come. */
export function TimesCost({ row }: { row: ChannelRow }): ReactNode {
  const t = useTranslations('channels');
  const exact = timesCost(row);
  const multiple = exact && costMultiple(exact);
  if (!multiple) return null;
  const { wording, times } = multiple;
  return (
    <span
      className={
        times >= 1
          ? 'block text-xs font-medium tracking-normal text-good'
          : 'block text-xs font-normal tracking-normal text-muted'
      }
    >
      {t(`revenue.${wording}`, { times })}
    </span>
  );
}

/** How much of the bot's revenue the channels' sums hold. */
export function RevenueCoverage({ revenue = [] }: Pick<ChannelReport, 'revenue'>): ReactNode {
  const t = useTranslations('channels.revenue');
  const format = useFormat();
  if (!revenue.length) return null;
  const parts = revenue.map(({ currency, amount, withChannel }) =>
    t('part', { part: format.money(withChannel, currency), all: format.money(amount, currency) }),
  );
  const isKnown = revenue.some(({ withChannel }) => withChannel > 0);
  return (
    <p className="text-[13px] text-muted">
      {isKnown ? t('coverage', { parts: parts.join(' · ') }) : t.rich('unknown', { code })}
    </p>
  );
}
