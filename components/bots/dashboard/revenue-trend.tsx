/** Revenue in the headlines and on the main chart: one currency at a time, or payments where money is hidden. */
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import type { Series } from '@/components/charts/series';
import { TrendChart } from '@/components/charts/trend-chart';
import { counted, type Measure } from '@/components/dashboard/change';
import { Headline, type HeadlineProps } from '@/components/dashboard/headline';
import { ViewTabs } from '@/components/dashboard/view-tabs';
import { useFormat } from '@/components/i18n/format';
import type { OverviewData } from '@/lib/bots/dashboard/data';
import type { CurrencyRow, RevenueDay } from '@/lib/bots/model/revenue-shapes';
import { sum } from '@/lib/common/lists';
import { exponentOf } from '@/lib/common/money';
import { hrefWith } from '@/lib/common/view';
import { BotCsvLink } from './bot-csv-link';
import { useDayPoints } from './day-series';
import { useChange } from './metric-headline';
import type { PanelProps } from './panel-props';

interface Shown {
  /** Those of the range first. A chart can reach further back. */
  currencies: string[];
  /** Undefined where there is none, or money is hidden. */
  currency: string | undefined;
  hidesMoney: boolean;
}

function shownOf({ sales, view }: OverviewData): Shown {
  const rows = [...sales.range.rows, ...sales.days.flatMap((day) => day.rows)];
  const hidesMoney = rows.some(({ amount }) => amount === undefined);
  const currencies = hidesMoney ? [] : [...new Set(rows.map(({ currency }) => currency))];
  return {
    currencies,
    hidesMoney,
    currency: currencies.find((code) => code === view.params.currency) ?? currencies[0],
  };
}

/** The amount in a currency, or without one the payments in all. */
function valueOf(rows: readonly CurrencyRow[], currency: string | undefined): number {
  if (!currency) return sum(rows, ({ payments }) => payments);
  return sum(rows, (row) => (row.currency === currency ? (row.amount ?? 0) : 0));
}

/** Payments come by chance, and are taken to differ in size by about as much as their mean. */
function measureOf(days: readonly RevenueDay[] | undefined, currency: string | undefined): Measure | null {
  if (!days?.every(({ measured }) => measured)) return null;
  const rows = days.flatMap((day) => day.rows).filter((row) => !currency || row.currency === currency);
  const [value, payments] = [valueOf(rows, currency), valueOf(rows, undefined)];
  return currency ? { value, variance: (2 * value ** 2) / Math.max(1, payments) } : counted(payments);
}

type RevenueHeadlineProps = PanelProps<OverviewData> & Pick<HeadlineProps, 'href' | 'selected'>;

export function RevenueHeadline({ data, ...link }: RevenueHeadlineProps): ReactNode {
  const t = useTranslations('botRevenue.headline');
  const format = useFormat();
  const { range, comparison } = data.sales;
  const { currency, hidesMoney } = shownOf(data);
  const write = (value: number): string => (currency ? format.money(value, currency) : format.count(value));
  const now = measureOf(comparison?.current, currency);
  const change = useChange(data, now, measureOf(comparison?.previous, currency), write);
  const kind = hidesMoney ? 'payments' : 'revenue';
  const headline = { ...link, label: t(`${kind}.label`), explanation: <p>{t(`${kind}.text`)}</p> };
  const isWhole = range.days.every(({ measured }) => measured);
  if (range.rows.length === 0)
    return <Headline {...headline} value={null} note={t(isWhole ? 'none' : 'notMeasured')} />;

  const [other, ...more] = range.rows.filter((row) => currency && row.currency !== currency);
  const notes = [
    other && !more.length && t('other', { amount: format.money(other.amount ?? 0, other.currency) }),
    more.length > 0 && t('others', { count: more.length + 1 }),
    !isWhole && t('partly'),
  ];
  const note = notes.filter(Boolean).join(' · ');
  return <Headline {...headline} {...change} value={write(valueOf(range.rows, currency))} note={note} />;
}

export function RevenueChart({ data }: PanelProps<OverviewData>): ReactNode {
  const t = useTranslations('botRevenue');
  const format = useFormat();
  const points = useDayPoints(data, { markUnusual: true });
  const { view, stats, sales } = data;
  const { currencies, currency } = shownOf(data);
  const name = currency ? t('series', { currency: t('currency', { currency }) }) : t('payments');
  const valuesOf = (days: RevenueDay[]): Series['values'] =>
    days.map(({ date, measured, rows }) => {
      const wasCounting = measured && date >= (stats.firstEventOn ?? date);
      return wasCounting || rows.length > 0 ? valueOf(rows, currency) : null;
    });
  const previous = sales.overlay && {
    values: valuesOf(sales.overlay),
    titles: sales.overlay.map(({ date }) => format.day(date, 'full')),
  };
  const tabs = currencies.map((code) => ({
    label: t('currency', { currency: code }),
    href: hrefWith(view, { currency: code }),
    selected: code === currency,
  }));
  return (
    <TrendChart
      label={name}
      unit={currency && exponentOf(currency) > 0 ? 'decimal' : 'count'}
      points={points}
      series={[{ name, shape: 'bar', values: valuesOf(sales.days), ...(previous && { previous }) }]}
      actions={
        <>
          {tabs.length > 1 && <ViewTabs label={t('columns.currency')} tabs={tabs} />}
          <BotCsvLink data={data} route="revenue-days" of={name} span="charted" />
        </>
      }
    />
  );
}
