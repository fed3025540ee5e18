import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { TrendChart } from '@/components/charts/trend-chart';
import { Headline, Headlines } from '@/components/dashboard/headline';
import { useFormat } from '@/components/i18n/format';
import { Card } from '@/components/ui/card';
import { hrefWith } from '@/lib/common/view';
import { BotCsvLink } from './bot-csv-link';
import { estimated, useDayPoints } from './day-series';
import type { PanelProps } from './panel-props';

const RATES = ['return1', 'return7', 'stickiness'] as const;

export function ReturnsPanel({ data }: PanelProps): ReactNode {
  const t = useTranslations('bots.returns');
  const format = useFormat();
  const points = useDayPoints(data);
  const { view, stats, days } = data;
  const charted = RATES.find((name) => name === view.params.rate) ?? 'return1';
  const name = t(`${charted}.label`);
  const readings = days.map((day) => day[charted]);
  return (
    <Card title={t('title')} actions={<BotCsvLink data={data} route="stats" of={t('title')} span="charted" />}>
      <div className="-mx-2 -mt-2 sm:-mx-3.5">
        <Headlines>
          {RATES.map((each) => {
            const rate = stats[each];
            const state = !rate ? 'unknown' : rate.value === null ? 'swamped' : 'known';
            const margin = Math.ceil((rate?.margin ?? 0) * 1_000) / 10;
            return (
              <Headline
                key={each}
                label={t(`${each}.label`)}
                value={rate?.value == null ? null : format.percent(rate.value)}
                approximate
                note={t(`states.${state}.note`, { margin })}
                explanation={
                  <>
                    <p>{t(`${each}.text`)}</p>
                    <p>{t(`states.${state}.text`, { margin })}</p>
                  </>
                }
                href={hrefWith(view, { rate: each === 'return1' ? undefined : each })}
                selected={each === charted}
              />
            );
          })}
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
    </Card>
  );
}
