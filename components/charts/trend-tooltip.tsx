import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { TooltipNotes } from '@/components/notes/note-mark';
import { colourOf, describeValue, type ChartPoint, type Series } from './series';

interface TrendTooltipProps {
  points: ChartPoint[];
  series: Series[];
  at: number;
  notes: string[];
  write(value: number): string;
}

export function TrendTooltip({ points, series, at, notes, write }: TrendTooltipProps): ReactNode {
  const t = useTranslations('ui.chart');
  const point = points[at];
  if (!point) return null;
  return (
    <div
      role="status"
      className="grid max-w-64 min-w-40 gap-1 rounded-xl border bg-surface px-3 py-2.5 text-[13px] shadow-raised"
    >
      <p className="font-medium">
        {point.title}
        {point.unfinished && <span className="font-normal text-muted"> · {t('unfinished')}</span>}
      </p>
      {series.map((each, index) => {
        const { value, interval } = describeValue(each, at, write);
        const before = each.previous?.values[at];
        return (
          <div key={index} className="grid gap-1">
            <Entry colour={colourOf(each, index)} name={each.name} value={value} />
            {interval && <Entry name={t('band')} value={interval} />}
            {before != null && (
              <Entry
                colour="var(--color-edge)"
                name={each.previous?.titles[at] ?? t('previous')}
                value={write(before)}
              />
            )}
          </div>
        );
      })}
      {!!point.losses?.length && <p className="text-bad">{point.losses.join(' · ')}</p>}
      {!!point.marks?.length && <p className="text-warn">{point.marks.join(' · ')}</p>}
      {notes.length > 0 && <TooltipNotes notes={notes} />}
    </div>
  );
}

function Entry({ colour, name, value }: { colour?: string; name: string; value: string }): ReactNode {
  return (
    <p className="flex items-center gap-2">
      <span className="size-2 shrink-0 rounded-full" style={{ background: colour }} />
      <span className="text-muted">{name}</span>
      <span className="ml-auto pl-3 font-medium whitespace-nowrap tabular-nums">{value}</span>
    </p>
  );
}
