import { useTranslations } from 'next-intl';
import { counterValue, METRICS, type Counters } from '@/lib/sites/model/baseline';

/** A sentence for each counter that would show less. */
export function useDropWarnings(): (before: Counters, after: Counters) => string[] {
  const t = useTranslations('startingCounts.ask');
  return (before, after) =>
    METRICS.flatMap((metric) => {
      const [from, to] = [counterValue(before[metric]), counterValue(after[metric])];
      return to < from ? [t('drops', { metric, from, to })] : [];
    });
}

/** Whether the counters are made of the same imports. Their own counts move all the time. */
function haveSameImports(shown: Counters | undefined, current: Counters): boolean {
  return METRICS.every((metric) =>
    (['importedDays', 'importedTotals'] as const).every(
      (part) => (shown?.[metric][part] ?? 0) === current[metric][part],
    ),
  );
}

interface Change {
  /** What the form has shown, if anything. */
  shown: Counters | undefined;
  /** As the server has them at this moment. */
  before: Counters;
  after: Counters;
}

/** Asks where no views are typed, a counter would drop, or the form has not shown the result. Gives whether to save. */
export function useSaveQuestion(): (change: Change) => boolean {
  const t = useTranslations('startingCounts.ask');
  const dropWarnings = useDropWarnings();
  return ({ shown, before, after }) => {
    const drops = dropWarnings(before, after);
    const isEmpty = after.views.typed === 0;
    if (!isEmpty && !drops.length && haveSameImports(shown, before)) return true;
    const result = t('result', { views: counterValue(after.views), visitors: counterValue(after.visitors) });
    return confirm([...(isEmpty ? [t('empty')] : []), ...drops, result].join('\n'));
  };
}
