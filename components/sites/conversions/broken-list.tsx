import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { CsvLink } from '@/components/dashboard/csv-link';
import { RankedList } from '@/components/dashboard/ranked-list';
import { apiParams, filterLink } from '@/components/sites/dashboard/links';
import { MeasureOff } from '@/components/sites/dashboard/measure-off';
import { usePageRow } from '@/components/sites/dashboard/page-label';
import { useCoverageText } from '@/components/sites/dashboard/use-coverage-text';
import { unmetNeeds } from '@/components/sites/measures/switches';
import { InfoTip } from '@/components/ui/info-tip';
import type { SiteContext } from '@/lib/sites/dashboard/context';
import type { BrokenPages } from '@/lib/sites/model/conversions';
import { MAX_LABEL_ROWS } from '@/lib/sites/queries/labels';
import { ListHeading, Notes } from './list-parts';

/** Links to the one switch that is missing. Where several are, the list's own switch names the others. */
export function BrokenOff({ context }: { context: SiteContext }): ReactNode {
  const t = useTranslations('conversions');
  const [need, ...moreNeeds] = unmetNeeds(context.site, 'nameBrokenPages');
  const isOnlyNeed = need && moreNeeds.length === 0 && context.site.nameBrokenPages;
  return (
    <MeasureOff context={context} setting={isOnlyNeed ? need : 'nameBrokenPages'}>
      {t('broken.off')}
    </MeasureOff>
  );
}

export function BrokenList({ context, broken }: { context: SiteContext; broken: BrokenPages }): ReactNode {
  const t = useTranslations('conversions');
  const pageRow = usePageRow();
  const { describe } = useCoverageText();
  const { rows, totalRows, otherPagesViews, measured } = broken;
  if (!measured.isOn && rows.length === 0) return <BrokenOff context={context} />;
  const title = t('headings.broken');
  const params = { ...apiParams(context), limit: String(MAX_LABEL_ROWS) };
  return (
    <>
      <ListHeading title={title}>
        <InfoTip about={title}>
          <p>{t('broken.about')}</p>
          <p>{t('broken.errors')}</p>
        </InfoTip>
        <CsvLink path={`/sites/${context.site.id}/broken-pages`} params={params} of={title} />
      </ListHeading>
      <RankedList
        label={t('tabs.broken')}
        columns={{ name: t('broken.address'), value: t('broken.views') }}
        rows={rows.map((row) => ({ ...pageRow(row), ...filterLink(context, 'page', row.hash), value: row.views }))}
        empty={t(measured.state === 'on' ? 'broken.empty' : `emptyWhen.${measured.state}`)}
      />
      <Notes
        lines={[
          totalRows > rows.length && t('more', { shown: rows.length, totalRows }),
          otherPagesViews > 0 && t('broken.beyondLimit', { count: otherPagesViews }),
          describe(measured),
        ]}
      />
    </>
  );
}
