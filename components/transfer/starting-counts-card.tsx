'use client';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Card } from '@/components/ui/card';
import type { Counters } from '@/lib/sites/model/baseline';
import type { StartingCounts } from '@/lib/transfer/starting-counts';
import { PageForm } from './starting-counts/page-form';
import { SiteForm } from './starting-counts/site-form';
import { TypedPages } from './starting-counts/typed-pages';

interface StartingCountsCardProps {
  siteId: string;
  counts: StartingCounts;
  siteCounters: Counters;
}

export function StartingCountsCard({ siteId, counts, siteCounters }: StartingCountsCardProps): ReactNode {
  const t = useTranslations('startingCounts');
  return (
    <Card title={t('title')} description={t('description')}>
      <SiteForm siteId={siteId} counters={siteCounters} />
      <PageForm siteId={siteId} counts={counts} />
      {counts.rows.length > 0 && <TypedPages siteId={siteId} rows={counts.rows} />}
    </Card>
  );
}
