import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { TrendChart } from '@/components/charts/trend-chart';
import { Headlines } from '@/components/dashboard/headline';
import { chosenTab, hrefWith } from '@/lib/common/view';
import { estimated, useDayPoints } from './day-series';
import { EstimatedHeadline } from './estimated';
import type { PanelProps } from './panel-props';

const RATES = ['return1', 'return7', 'stickiness'] as const;

export function ReturnsPanel({ data }: PanelProps): ReactNode {
  const t = useTranslations('bots.returns');
  const points = useDayPoints(data);
  const { view, stats, days } = data;
  const charted = chosenTab(view, 'rate', RATES);
  const name = t(`${charted}.label`);
  const readings = days.map((day) => day[charted]);
  return (
    <>
      <div className="-mx-2 -mt-2 sm:-mx-3.5">
        <Headlines>
          {RATES.map((each) => (
            <EstimatedHeadline
              key={each}
              label={t(`${each}.label`)}
              unit="share"
              value={stats[each]?.value}
              margin={stats[each]?.margin}
              missing={stats[each] ? 'too_few' : 'too_early'}
              explanation={<p>{t(`${each}.text`)}</p>}
              href={hrefWith(view, { pattern: 'returns', rate: each === 'return1' ? undefined : each })}
              selected={each === charted}
            />
          ))}
        </Headlines>
      </div>
      {readings.some((each) => each?.value != null) ? (
        <TrendChart
          label={name}
          size="medium"
          unit="percent"
          points={points}
          series={[{ name, ...estimated(readings, 1) }]}
        />
      ) : (
        <p className="grid min-h-32 flex-1 place-items-center text-center text-muted">{t('nothing')}</p>
      )}
    </>
  );
}
