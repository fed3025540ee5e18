import { getTranslations } from 'next-intl/server';
import type { ReactNode } from 'react';
import type { ResourceSummary } from '@/components/home/resource-card';
import { ResourceSection } from '@/components/home/resource-section';
import { compareMetric } from '@/components/site/changes';
import { Notice } from '@/components/ui/notice';
import { PageHeading } from '@/components/ui/page-heading';
import { isPermitted, reaches } from '@/lib/accounts/caller';
import type { Services } from '@/lib/api/services';
import { requireMember } from '@/lib/server/page-access';
import { getRuntime } from '@/lib/server/runtime';
import { siteSparkline } from '@/lib/web/queries';
import type { Site } from '@/lib/web/sites/site';
import { listSites } from '@/lib/web/sites/site-records';

async function summariseSite({ db, clock }: Services, site: Site): Promise<ResourceSummary> {
  const { hasData, days, headline } = await siteSparkline(db, site, clock());
  const { value, change } = compareMetric(headline, 'visitors');
  const figures: ResourceSummary['figures'] = {
    value,
    change,
    unit: headline.current.basis === 'distinct' ? 'visitors' : 'visitorDays',
    total: { unit: 'views', count: headline.current.views },
    days: days.map((day) => day.visitors),
  };
  return { href: `/sites/${site.id}`, name: site.domain, simulated: site.simulated, figures: hasData ? figures : null };
}

export default async function HomePage(): Promise<ReactNode> {
  const caller = await requireMember();
  const runtime = await getRuntime();
  const t = await getTranslations('home');
  const canAdd = isPermitted(caller, 'admin');
  const sites = (await listSites(runtime.db)).filter(({ id }) => reaches(caller, { kind: 'site', id }));
  const siteSummaries = await Promise.all(sites.map((site) => summariseSite(runtime, site)));
  const isEmpty = sites.length === 0;
  return (
    <>
      <PageHeading title={t(isEmpty ? 'welcome' : 'title')} description={!isEmpty && t('description')} />
      <Notice>{isEmpty && !canAdd && t('nothingShared')}</Notice>
      <ResourceSection kind="sites" summaries={siteSummaries} canAdd={canAdd} />
      <ResourceSection kind="bots" summaries={[]} canAdd={canAdd} />
    </>
  );
}
