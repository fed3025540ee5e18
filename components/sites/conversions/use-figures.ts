import { useTranslations } from 'next-intl';
import { useFormat } from '@/components/i18n/format';
import { readableHost } from '@/lib/common/site-name';
import type { Revenue } from '@/lib/sites/model/conversions';
import { autoEventOf } from '@/lib/sites/model/labels';
import type { FigureColumn } from './figure-list';

interface Figures {
  /** No lines for a rate that cannot be told. */
  rate(rate: number | null, isLowerBound: boolean): string[];
  /** No column where no row has revenue, or it is hidden. */
  revenueColumn(rows: readonly { revenue?: Revenue }[]): FigureColumn[];
}

export function useFigures(): Figures {
  const t = useTranslations('conversions.columns');
  const format = useFormat();
  return {
    rate: (rate, isLowerBound) => (rate === null ? [] : [`${isLowerBound ? '≥' : '≈'}${format.percent(rate)}`]),
    revenueColumn(rows) {
      const cells = rows.map(({ revenue = [] }) =>
        revenue.map(({ amount, currency }) => format.money(amount, currency)),
      );
      return cells.some((lines) => lines.length > 0) ? [{ label: t('revenue'), cells, isSecondary: true }] : [];
    },
  };
}

/** An outbound link's host is stored in Punycode. */
export function readableEvent(name: string): string {
  return autoEventOf(name) === 'outbound' ? name.replace(/(?<=:).*/, readableHost) : name;
}
