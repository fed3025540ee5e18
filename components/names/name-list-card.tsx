import { ChevronLeft, ChevronRight } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { hrefWith, type View } from '@/components/dashboard/view';
import { StepLink, ViewForm } from '@/components/dashboard/view-link';
import { ViewTabs } from '@/components/dashboard/view-tabs';
import { Card } from '@/components/ui/card';
import { EmptyState } from '@/components/ui/empty-state';
import type { NameList, NameListOptions } from '@/lib/web/names/name-list';
import { NameRow } from './name-row';

interface NameListCardProps {
  siteId: string;
  view: View;
  options: NameListOptions;
  list: NameList;
}

export function NameListCard({ siteId, view, options, list }: NameListCardProps): ReactNode {
  const t = useTranslations('names.list');
  const { search, offset, limit } = options;
  const counts = { all: list.pages, unnamed: list.unnamedPages, colliding: list.collidingPages };
  const kinds = ['all', 'unnamed', 'colliding'] as const;
  const shown = kinds.find((kind) => kind === view.params.show) ?? 'all';
  const tabs = kinds.map((kind) => ({
    label: t(`tabs.${kind}`, { count: counts[kind] }),
    href: hrefWith(view, { show: kind === 'all' ? undefined : kind, offset: undefined }),
    selected: kind === shown,
  }));
  const pageAt = (at: number): string => hrefWith(view, { offset: at > 0 ? String(at) : undefined });

  return (
    <Card title={t('title')} description={t('description')}>
      <div className="flex flex-wrap items-center justify-between gap-3">
        <ViewTabs label={t('show')} tabs={tabs} />
        <ViewForm
          role="search"
          view={{ ...view, params: { ...view.params, offset: undefined } }}
          className="w-full sm:w-72"
        >
          <input
            type="search"
            name="search"
            defaultValue={search}
            maxLength={2048}
            autoComplete="off"
            aria-label={t('search')}
            placeholder={t('search')}
            className="control"
          />
        </ViewForm>
      </div>
      {list.rows.length === 0 ? (
        <EmptyState title={t(search || offset ? 'empty.search' : `empty.${shown}`)} />
      ) : (
        <ul aria-label={t('title')}>
          {list.rows.map((page) => (
            <NameRow key={page.hash} siteId={siteId} page={page} />
          ))}
        </ul>
      )}
      {(list.totalRows > limit || offset > 0) && (
        <div className="flex items-center justify-end gap-1 text-[13px] text-muted tabular-nums">
          {list.rows.length > 0 &&
            t('position', { first: offset + 1, last: offset + list.rows.length, total: list.totalRows })}
          <StepLink label={t('previous')} href={offset > 0 ? pageAt(offset - limit) : null}>
            <ChevronLeft />
          </StepLink>
          <StepLink label={t('next')} href={list.nextOffset === null ? null : pageAt(list.nextOffset)}>
            <ChevronRight />
          </StepLink>
        </div>
      )}
    </Card>
  );
}
