import { ArrowDownRight, ArrowUpRight } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { useFormat } from '@/components/i18n/format';
import { classes } from '@/components/ui/classes';
import type { Change } from './change';

export type Better = 'higher' | 'lower' | 'neither';

/** Changes are written in whole percent: more digits would be mostly noise. */
const ONE_PERCENT = 0.01;

/** Coloured only where the change is beyond counting noise and one direction is better. */
export function ChangeMark({ change, better = 'higher' }: { change: Change; better?: Better }): ReactNode {
  const t = useTranslations('ui.change');
  const format = useFormat();
  const box = 'relative inline-flex items-baseline gap-0.5 text-xs font-medium whitespace-nowrap tabular-nums';
  if (change.kind === 'same' || change.kind === 'new') {
    return (
      <span data-change={change.kind} className={classes(box, 'text-muted')}>
        {t(change.kind)}
      </span>
    );
  }
  const rose = change.ratio > 0;
  const judged = rose === (better === 'higher') ? 'text-good' : 'text-bad';
  const colour = change.kind === 'noise' ? 'text-muted' : better === 'neither' ? 'text-ink' : judged;
  const size = Math.abs(change.ratio);
  const Arrow = rose ? ArrowUpRight : ArrowDownRight;
  return (
    <span
      data-change={change.kind}
      title={change.kind === 'noise' ? t('noise') : undefined}
      className={classes(box, colour)}
    >
      <Arrow className="size-3.5 self-center" />
      <span className="sr-only">{t(rose ? 'up' : 'down')} </span>
      {size < ONE_PERCENT ? `<${format.percent(ONE_PERCENT)}` : format.percent(Math.round(size * 100) / 100)}
      {change.kind === 'noise' && <span className="sr-only"> ({t('noise')})</span>}
    </span>
  );
}
