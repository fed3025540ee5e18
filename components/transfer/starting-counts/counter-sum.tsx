import { useTranslations } from 'next-intl';
import type { ComponentProps, ReactNode } from 'react';
import { useFormat } from '@/components/i18n/format';
import { Notice } from '@/components/ui/notice';
import { Table } from '@/components/ui/table';
import {
  addedTotals,
  counterValue,
  METRICS,
  withTypedCounts,
  type CounterParts,
  type Counters,
  type Metric,
  type TypedCounts,
} from '@/lib/sites/model/baseline';
import { useDropWarnings } from './use-questions';

const ADDED_PARTS = ['own', 'importedDays', 'importedTotals', 'typed'] as const;

type Row = ComponentProps<typeof Table>['rows'][number];

interface CounterSumProps {
  label: string;
  counters: Counters;
  /** What the form holds. */
  typed: TypedCounts;
}

/** How the counters add up with what the form holds, beside what they show now. */
export function CounterSum({ label, counters, typed }: CounterSumProps): ReactNode {
  const t = useTranslations('startingCounts.sum');
  const format = useFormat();
  const after = withTypedCounts(counters, typed);
  const drops = useDropWarnings()(counters, after);
  const isChanged = METRICS.some((metric) => counters[metric].typed !== typed[metric]);
  const added = addedTotals(after.views);

  const row = (name: Parameters<typeof t>[0], count: (metric: Metric) => number, className?: string): Row => ({
    key: name,
    cells: [t(name), ...METRICS.map((metric) => format.count(count(metric)))].map((cell, index) => (
      <span key={index} className={className}>
        {cell}
      </span>
    )),
  });
  const has = (part: keyof CounterParts): boolean => METRICS.some((metric) => after[metric][part] > 0);
  const rows = [
    ...ADDED_PARTS.filter((part) => part === 'own' || has(part)).map((part) =>
      row(part, (metric) => after[metric][part]),
    ),
    ...(has('replacedTotals') ? [row('replacedTotals', (metric) => 0 - after[metric].replacedTotals)] : []),
    row(isChanged ? 'afterSaving' : 'shown', (metric) => counterValue(after[metric]), 'font-semibold'),
    ...(isChanged ? [row('shown', (metric) => counterValue(counters[metric]), 'text-muted')] : []),
  ];

  return (
    <div className="col-span-full grid max-w-xl gap-3">
      <Table
        label={label}
        columns={[{ label }, ...METRICS.map((metric) => ({ label: t(metric), numeric: true }))]}
        rows={rows}
      />
      <Notice tone="warning">{drops.length > 0 && drops.map((drop) => <p key={drop}>{drop}</p>)}</Notice>
      <Notice>{added > 0 && t('added', { views: added })}</Notice>
    </div>
  );
}
