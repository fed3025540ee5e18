import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { CsvLink } from '@/components/dashboard/csv-link';
import { TabbedCard } from '@/components/dashboard/tabbed-card';
import { apiParams } from '@/components/sites/dashboard/links';
import { MeasureOff } from '@/components/sites/dashboard/measure-off';
import { useCoverageText } from '@/components/sites/dashboard/use-coverage-text';
import type { Params } from '@/lib/common/view';
import type { SiteContext } from '@/lib/sites/dashboard/context';
import type { SpeedCardData } from '@/lib/sites/dashboard/speed-card';
import { MAX_SLOWEST_PAGES } from '@/lib/sites/queries/vitals';
import { LoadTimes } from './load-times';
import { SlowestPagesTable } from './slowest-pages';
import { VitalsPanel } from './vitals-panel';

type OpenTab = NonNullable<SpeedCardData['open']>;

/** The route that has the open tab's figures, and what it is asked besides the range and the filter. */
function csvOf(open: OpenTab): [route: string, params: Params] {
  if (open.tab === 'vitals') return ['vitals', {}];
  if (open.tab === 'pages') return ['vitals/pages', { sort: open.list.sort, limit: String(MAX_SLOWEST_PAGES) }];
  return ['timings', { interval: open.timings.widened ? 'hour' : open.timings.interval }];
}

function SpeedCsvLink({ context, open }: { context: SiteContext; open: OpenTab }): ReactNode {
  const t = useTranslations('speed');
  const [route, params] = csvOf(open);
  return (
    <CsvLink
      path={`/sites/${context.site.id}/${route}`}
      params={{ ...apiParams(context), ...params }}
      of={t(`tabs.${open.tab}`)}
    />
  );
}

export function SpeedCard({ context, data }: { context: SiteContext; data: SpeedCardData }): ReactNode {
  const t = useTranslations('speed');
  const { tabs, open, vital, coverage } = data;
  const whenMeasured = useCoverageText().describe(coverage);
  return (
    <TabbedCard
      id="speed"
      title={t('title')}
      view={context.view}
      param="speed"
      ownParams={['speedOffset']}
      tabs={tabs.map((key) => ({ key, label: t(`tabs.${key}`) }))}
      selected={open?.tab ?? 'vitals'}
      actions={open && <SpeedCsvLink context={context} open={open} />}
    >
      {open?.tab === 'vitals' && (
        <VitalsPanel context={context} charted={vital} vitals={open.vitals} trend={open.trend} />
      )}
      {open?.tab === 'pages' && <SlowestPagesTable context={context} list={open.list} offset={open.offset} />}
      {open?.tab === 'load' && <LoadTimes context={context} timings={open.timings} />}
      {open && open.tab !== 'load' && whenMeasured && <p className="text-[13px] text-muted">{whenMeasured}</p>}
      {!coverage.isOn && (
        <MeasureOff context={context} setting="measureVitals">
          {t('off')}
        </MeasureOff>
      )}
    </TabbedCard>
  );
}
