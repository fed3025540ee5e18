import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import type { ChartPoint } from '@/components/charts/series';
import { TrendChart } from '@/components/charts/trend-chart';
import { usePeriodPoint } from '@/components/sites/dashboard/use-period-point';
import type { ReadingFigure } from '@/lib/sites/model/reading';
import type { ReadingTrend } from '@/lib/sites/model/reading-shapes';

interface ReadingChartProps {
  trend: ReadingTrend;
  figure: ReadingFigure;
  timeZone: string;
}

export function ReadingChart({ trend, figure, timeZone }: ReadingChartProps): ReactNode {
  const t = useTranslations('reading');
  const pointOf = usePeriodPoint(trend.interval, timeZone);
  const name = t(`${figure}.label`);
  const isTime = figure === 'secondsPerView';

  const points = trend.points.map(({ reading, measured, unfinished, ...period }): ChartPoint => {
    const { label, title, dates } = pointOf(period);
    const basis =
      !reading && measured === 'off' ? t('notMeasured') : t('ofViews', { count: reading?.measuredViews ?? 0 });
    return { label, title: `${title} · ${basis}`, dates, unfinished };
  });
  const values = trend.points.map(({ reading }) => reading?.[figure] ?? null);
  return (
    <div>
      <TrendChart
        label={t('trendOf', { figure: name })}
        size="medium"
        unit={isTime ? 'count' : 'percent'}
        points={points}
        series={[{ name: isTime ? t('inSeconds', { figure: name }) : name, values }]}
      />
      {trend.widened && <p className="text-xs text-muted">{t('widened')}</p>}
    </div>
  );
}
