import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Pager, SearchBox } from '@/components/dashboard/list-controls';
import { ViewTabs } from '@/components/dashboard/view-tabs';
import { Card } from '@/components/ui/card';
import { EmptyState } from '@/components/ui/empty-state';
import { hrefWith, type View } from '@/lib/common/view';
import type { TitledNameList } from '@/lib/sites/model/titles';
import type { NameListOptions } from '@/lib/sites/store/name-list';
import { NameRow } from './name-row';

interface NameListCardProps {
  siteId: string;
  view: View;
  options: NameListOptions;
  list: TitledNameList;
  untitledPages: number;
  canFetch: boolean;
}

export function NameListCard({ siteId, view, options, list, untitledPages, canFetch }: NameListCardProps): ReactNode {
  const t = useTranslations('names.list');
  const { search, offset, limit } = options;
  const counts = {
    all: list.pages,
    unnamed: list.unnamedPages,
    untitled: untitledPages,
    colliding: list.collidingPages,
  };
  const kinds = ['all', 'unnamed', 'untitled', 'colliding'] as const;
  const shown = kinds.find((kind) => kind === view.params.show) ?? 'all';
  const tabs = kinds.map((kind) => ({
    label: t(`tabs.${kind}`, { count: counts[kind] }),
    href: hrefWith(view, { show: kind === 'all' ? undefined : kind, offset: undefined }),
    selected: kind === shown,
  }));

  return (
    <Card title={t('title')} description={t('description')}>
      <div className="flex flex-wrap items-center justify-between gap-3">
        <ViewTabs label={t('show')} tabs={tabs} />
        <SearchBox view={view} label={t('search')} className="w-full sm:w-72" />
      </div>
      {list.rows.length === 0 ? (
        <EmptyState title={t(search || offset ? 'empty.search' : `empty.${shown}`)} />
      ) : (
        <ul aria-label={t('title')}>
          {list.rows.map((page) => (
            <NameRow key={page.hash} siteId={siteId} page={page} canFetch={canFetch} />
          ))}
        </ul>
      )}
      <Pager view={view} list={list} offset={offset} limit={limit} />
    </Card>
  );
}
