import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { CsvLink } from '@/components/dashboard/csv-link';
import { RankedList } from '@/components/dashboard/ranked-list';
import { ViewLink } from '@/components/dashboard/view-link';
import { useFormat } from '@/components/i18n/format';
import { Card } from '@/components/ui/card';
import { classes } from '@/components/ui/classes';
import type { SiteContext } from '@/lib/sites/dashboard/data';
import type { Dimension } from '@/lib/sites/model/counters';
import type { Breakdown, SourceGroup, Totals } from '@/lib/sites/model/shapes';
import { apiParams, filterLink } from './links';
import { useNames } from './use-names';

interface PanelProps {
  context: SiteContext;
  breakdown: Breakdown;
  /** The totals that the list divides up. Imported days may have come without it. */
  of: Totals;
}

export function DimensionPanel({
  context,
  dimension,
  breakdown,
  of,
  children,
}: PanelProps & { dimension: Dimension; children?: ReactNode }): ReactNode {
  const t = useTranslations('site');
  const names = useNames();
  const title = t(`lists.${dimension}`);
  const unlisted = of.importedDays > 0 ? of.views - breakdown.totalViews : 0;
  // Only a page filter narrows these lists.
  const params = apiParams(context.filter?.param === 'page' ? context : { ...context, filter: null });
  return (
    <Card
      title={title}
      actions={<CsvLink path={`/sites/${context.site.id}/breakdown/${dimension}`} params={params} of={title} />}
    >
      {children}
      <RankedList
        label={title}
        columns={{ name: t(`filter.${dimension}`), value: t('metrics.views.label') }}
        total={breakdown.totalViews}
        limit={dimension === 'source' ? 9 : 6}
        rows={breakdown.rows.map(({ name, views }) => ({
          key: name,
          label: names.code(name),
          value: views,
          ...filterLink(context, dimension, name),
        }))}
      />
      {unlisted > 0 && (
        <p className="mt-auto text-[13px] text-muted">{t('lists.notBrokenDown', { count: unlisted })}</p>
      )}
    </Card>
  );
}

const GROUP_COLOURS: Record<SourceGroup, string> = {
  search: 'bg-series-1',
  ai: 'bg-series-3',
  social: 'bg-series-4',
  direct: 'bg-series-2',
  other: 'bg-series-5',
  internal: 'bg-edge',
};

export function SourcesPanel({ context, breakdown, of }: PanelProps): ReactNode {
  const t = useTranslations('site.sources');
  const format = useFormat();
  const { groups, totalViews } = breakdown;
  const chosenGroup = context.filter?.param === 'sourceGroup' ? context.filter.value : null;
  // The list answers where readers came from. Moves within the site are in the bar above it, and in the total.
  const rows = breakdown.rows.filter(({ group }) => (chosenGroup ? group === chosenGroup : group !== 'internal'));
  return (
    <DimensionPanel context={context} dimension="source" of={of} breakdown={{ ...breakdown, rows }}>
      {totalViews > 0 && (
        <div className="grid gap-2">
          <div className="flex h-2 gap-0.5 overflow-hidden rounded-full">
            {groups.map(
              ({ group, views }) =>
                views > 0 && <div key={group} className={GROUP_COLOURS[group]} style={{ flex: views }} />,
            )}
          </div>
          <ul aria-label={t('groupsLabel')} className="-mx-1.5 grid grid-cols-2 gap-x-2 text-[13px] sm:grid-cols-3">
            {groups.map(({ group, views }) => {
              const { href, selected } = filterLink(context, 'sourceGroup', group);
              return (
                <li key={group}>
                  <ViewLink
                    scroll
                    href={href}
                    aria-current={selected || undefined}
                    title={t('views', { count: views })}
                    className={classes(
                      'flex h-7 items-center gap-1.5 rounded-md px-1.5',
                      selected ? 'bg-accent-soft' : 'hover:bg-sunken',
                    )}
                  >
                    <span className={classes('size-2 shrink-0 rounded-full', GROUP_COLOURS[group])} />
                    <span className="truncate">{t(`groups.${group}`)}</span>{' '}
                    <span className="text-muted tabular-nums">{format.percent(views / totalViews)}</span>
                  </ViewLink>
                </li>
              );
            })}
          </ul>
        </div>
      )}
    </DimensionPanel>
  );
}
