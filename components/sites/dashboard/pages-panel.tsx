import { useTranslations } from 'next-intl';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { CsvLink } from '@/components/dashboard/csv-link';
import { Pager, SearchBox } from '@/components/dashboard/list-controls';
import { RankedList, type RankedRow } from '@/components/dashboard/ranked-list';
import { ViewLink } from '@/components/dashboard/view-link';
import { useFormat } from '@/components/i18n/format';
import { NamePageButton } from '@/components/sites/page-actions';
import { Card } from '@/components/ui/card';
import { InfoTip } from '@/components/ui/info-tip';
import { paths } from '@/lib/paths';
import { PAGE_ROWS, type SiteContext } from '@/lib/sites/dashboard/data';
import type { PageList, PageLookup, PageRow } from '@/lib/sites/model/shapes';
import { MAX_PAGE_ROWS } from '@/lib/sites/queries/pages';
import { apiParams, filterLink } from './links';
import { useNames } from './use-names';

interface PagesPanelProps {
  context: SiteContext;
  list: PageList;
  offset: number;
  lookup: PageLookup | null;
}

export function PagesPanel({ context, list, offset, lookup }: PagesPanelProps): ReactNode {
  const t = useTranslations('site');
  const format = useFormat();
  const names = useNames();
  const { site, view, choice, filter } = context;
  const { search } = view.params;
  const visitorsLabel = t(
    choice.range.from === choice.range.to ? 'metrics.visitors.label' : 'metrics.visitorDays.label',
  );

  const unlisted = (
    [
      ['beyondCap', list.otherPagesViews],
      ['deleted', list.deletedPagesViews],
      ['unlistedImports', list.unlistedImportedViews],
    ] as const
  ).filter(([, count]) => count > 0);

  function labelOf(page: PageRow): ReactNode {
    const address = <span className="text-muted">{names.page(page)}</span>;
    return page.title ? (
      <>
        {page.title} {address}
      </>
    ) : (
      (page.path ?? address)
    );
  }

  const toRow = (page: PageRow): RankedRow => ({
    key: page.hash,
    label: labelOf(page),
    fullText: [page.title, names.page(page)].filter(Boolean).join('\n'),
    value: page.views,
    extra: page.visitorDays !== null && format.count(page.visitorDays),
    aside: page.collidingPath && (
      <InfoTip about={names.page(page)}>
        <p className="wrap-anywhere">{t('pages.collides', { path: page.collidingPath })}</p>
      </InfoTip>
    ),
    ...filterLink(context, 'page', page.hash),
  });

  return (
    <Card
      title={t('pages.title')}
      actions={
        <CsvLink
          path={`/sites/${site.id}/pages`}
          params={{ ...apiParams(context), search, limit: String(MAX_PAGE_ROWS) }}
          of={t('pages.title')}
        />
      }
    >
      <SearchBox view={view} label={t('pages.search')} />
      {lookup && <Lookup context={context} lookup={lookup} address={search ?? ''} />}
      {!(lookup && list.rows.length === 0) && (
        <RankedList
          label={t('pages.title')}
          columns={{
            name: t('filter.page'),
            value: t('metrics.views.label'),
            extra: filter ? undefined : visitorsLabel,
          }}
          rows={list.rows.map(toRow)}
          total={list.totalViews}
          limit={PAGE_ROWS}
          longLabels
          empty={search && t('pages.noMatch')}
        />
      )}
      <div className="mt-auto flex flex-wrap items-center justify-between gap-x-4 text-[13px] text-muted empty:hidden">
        {(list.unnamedPages > 0 || unlisted.length > 0) && (
          <div>
            {list.unnamedPages > 0 && (
              <p>
                {t('pages.unnamedCount', { count: list.unnamedPages })}{' '}
                {context.canManage && (
                  <Link href={paths.site(site.id, 'names')} prefetch={false} className="link">
                    {t('pages.nameThem')}
                  </Link>
                )}
              </p>
            )}
            {unlisted.map(([why, count]) => (
              <p key={why}>{t(`pages.${why}`, { count })}</p>
            ))}
          </div>
        )}
        <Pager view={view} list={list} offset={offset} limit={PAGE_ROWS} />
      </div>
    </Card>
  );
}

function Lookup({
  context,
  lookup,
  address,
}: {
  context: SiteContext;
  lookup: PageLookup;
  address: string;
}): ReactNode {
  const t = useTranslations('site.lookup');
  const isCounted = lookup.allTimeViews > 0;
  return (
    <div role="status" className="grid justify-items-start gap-1 rounded-xl bg-sunken px-3.5 py-3">
      <p className="font-medium wrap-anywhere">
        {isCounted ? (
          <ViewLink scroll href={filterLink(context, 'page', lookup.hash).href} className="link">
            {lookup.page}
          </ViewLink>
        ) : (
          lookup.page
        )}
      </p>
      <p className="text-[13px] text-muted">
        {isCounted
          ? t('counts', { views: lookup.views, visitorDays: lookup.visitorDays ?? 0, allTime: lookup.allTimeViews })
          : t('neverCounted')}
      </p>
      {isCounted && lookup.path === null && context.canManage && (
        <NamePageButton siteId={context.site.id} hash={lookup.hash} address={address} />
      )}
    </div>
  );
}
