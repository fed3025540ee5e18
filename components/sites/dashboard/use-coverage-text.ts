import { useTranslations } from 'next-intl';
import { useFormat } from '@/components/i18n/format';
import { sum } from '@/lib/common/lists';
import { SCRIPT_CACHE_MINUTES, type Measure, type MeasureState } from '@/lib/sites/model/measures';
import type { Coverage } from '@/lib/sites/model/shapes';
import { countDates } from '@/lib/sites/model/spans';

const LISTED_SPANS = 3;

interface CoverageText {
  /** The dates in these states, the latest few by name. Empty where there are none. */
  dates(coverage: Coverage, ...states: MeasureState[]): string;
  /** When it was measured. Empty where that is the whole range, and nothing is about to change. */
  describe(coverage: Coverage): string;
  /** The same, after the measure's name. */
  named(measure: Measure, coverage: Coverage): string;
}

export function useCoverageText(): CoverageText {
  const t = useTranslations('site.coverage');
  const format = useFormat();

  function dates({ spans }: Coverage, ...states: MeasureState[]): string {
    const runs: { from: string; to: string }[] = [];
    spans.forEach(({ from, to, state }, index) => {
      if (!states.includes(state)) return;
      const run = runs.at(-1);
      if (run && run.to === spans[index - 1]?.to) run.to = to;
      else runs.push({ from, to });
    });
    const latest = runs.slice(-LISTED_SPANS).map(({ from, to }) => format.days(from, to));
    const count = runs.length - latest.length;
    return count ? t('andEarlier', { dates: latest.join(t('separator')), count }) : latest.join(t('separator'));
  }

  function describe(coverage: Coverage): string {
    const { state, spans, isOn, since, isNew } = coverage;
    if (state === 'on' && !isNew) return '';
    // "Since" says it all where nothing was measured earlier.
    const isPlainStart = since !== null && spans.every((span) => span.from >= since || span.state === 'off');
    const [off, part] = isPlainStart ? [] : [dates(coverage, 'off'), dates(coverage, 'part')];
    const unknownDays = sum(spans, (span) => (span.state === 'unknown' ? countDates(span) : 0));
    return [
      since && t('since', { date: format.day(since) }),
      isNew && t('follow', { minutes: SCRIPT_CACHE_MINUTES }),
      off && t('off', { dates: off }),
      part && t('part', { dates: part }),
      unknownDays > 0 && t('unknown', { count: unknownDays }),
      !isOn && t('turnedOff'),
    ]
      .filter(Boolean)
      .join(' ');
  }

  return {
    dates,
    describe,
    named: (measure, coverage) => t('named', { name: t(`names.${measure}`), text: describe(coverage) }),
  };
}
