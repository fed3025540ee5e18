/** Says where a list covers less than the range, because a setting changed within it. */
import { useLocale, useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { useFormat } from '@/components/i18n/format';
import type { Measured, Periods } from '@/lib/bots/model/shapes';

function usePeriodsText(): (periods: Periods) => string {
  const t = useTranslations('bots.measured');
  const format = useFormat();
  const list = new Intl.ListFormat(useLocale());
  function describe({ from, to }: Periods[number]): string {
    if (from && to) return t('during', { days: format.days(from, to) });
    return t(from ? 'since' : 'until', { day: format.day(from ?? to ?? '', 'short') });
  }
  return (periods) => list.format(periods.map(describe));
}

export function NamePeriods({ measured, name }: { measured: Measured | undefined; name: string }): ReactNode {
  const describe = usePeriodsText();
  const periods = measured?.names.find((each) => each.name === name)?.periods;
  return periods && <span className="max-w-32 text-right text-xs text-muted">{describe(periods)}</span>;
}

interface MeasuredNoteProps {
  measured: Measured | undefined;
  facet: 'channel' | 'command';
}

export function MeasuredNote({ measured, facet }: MeasuredNoteProps): ReactNode {
  const t = useTranslations(`bots.measured.${facet}`);
  const describe = usePeriodsText();
  if (!measured) return null;
  const { periods, names } = measured;
  const isWhole = periods.some(({ from, to }) => from === null && to === null);
  const sentences = [
    periods.length === 0 && t('never'),
    periods.length > 0 && !isWhole && t('partly', { periods: describe(periods) }),
    names.length > 0 && t('names'),
  ].filter(Boolean);
  return sentences.length > 0 && <p className="text-[13px] text-muted">{sentences.join(' ')}</p>;
}
