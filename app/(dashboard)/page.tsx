import { Upload } from 'lucide-react';
import { getTranslations } from 'next-intl/server';
import type { ReactNode } from 'react';
import { changeBetween, counted, type Measure } from '@/components/dashboard/change';
import type { ResourceSummary } from '@/components/home/resource-card';
import { ResourceSection } from '@/components/home/resource-section';
import { compareMetric } from '@/components/sites/dashboard/changes';
import { ButtonLink } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import { PageHeading } from '@/components/ui/page-heading';
import { isPermitted, reaches } from '@/lib/accounts/caller';
import type { Services } from '@/lib/api/services';
import { loadBotCard } from '@/lib/bots/dashboard/load-dashboard';
import type { Bot } from '@/lib/bots/model/bot';
import type { BotStats } from '@/lib/bots/model/shapes';
import { listBots } from '@/lib/bots/store/sql/records';
import { domainBeside } from '@/lib/common/site-name';
import { paths } from '@/lib/paths';
import { requireMember } from '@/lib/server/page-access';
import { getRuntime } from '@/lib/server/runtime';
import type { Site } from '@/lib/sites/model/site';
import { siteSparkline } from '@/lib/sites/queries';
import { listSites } from '@/lib/sites/store/records';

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
  return {
    href: paths.site(site.id),
    name: site.displayName,
    domain: domainBeside(site),
    simulated: site.simulated,
    figures: hasData ? figures : null,
  };
}

function measureUsers({ users, usersMargin }: BotStats): Measure | null {
  // A margin is two standard errors.
  return users === null ? null : counted(users, (usersMargin ?? 0) / 2 / Math.max(1, users));
}

async function summariseBot({ bots }: Services, bot: Bot): Promise<ResourceSummary> {
  const { days, users30, lastEventAt, comparison } = await loadBotCard(bots, bot.id);
  const [now, before] = comparison ? [comparison.current, comparison.previous].map(measureUsers) : [];
  const figures: ResourceSummary['figures'] = {
    value: users30?.value ?? null,
    change: now && before ? changeBetween(now, before) : undefined,
    unit: 'users',
    total: { unit: 'events', count: days.reduce((sum, day) => sum + day.events, 0) },
    days: days.map((day) => day.users),
  };
  return {
    href: paths.bot(bot.id),
    name: bot.id,
    simulated: bot.simulated,
    figures: lastEventAt === null ? null : figures,
  };
}

export default async function HomePage(): Promise<ReactNode> {
  const caller = await requireMember();
  const runtime = await getRuntime();
  const t = await getTranslations('home');
  const canAdd = isPermitted(caller, 'admin');
  const sites = (await listSites(runtime.db)).filter(({ id }) => reaches(caller, { kind: 'site', id }));
  const bots = (await listBots(runtime.db)).filter(({ id }) => reaches(caller, { kind: 'bot', id }));
  const [siteSummaries, botSummaries] = await Promise.all([
    Promise.all(sites.map((site) => summariseSite(runtime, site))),
    Promise.all(bots.map((bot) => summariseBot(runtime, bot))),
  ]);
  const isEmpty = sites.length + bots.length === 0;
  return (
    <>
      <PageHeading
        title={t(isEmpty ? 'welcome' : 'title')}
        description={!isEmpty && t('description')}
        actions={
          canAdd && (
            <ButtonLink href={paths.import} variant="ghost" size="small">
              <Upload /> {t('import')}
            </ButtonLink>
          )
        }
      />
      <Notice>{isEmpty && !canAdd && t('nothingShared')}</Notice>
      <ResourceSection kind="sites" summaries={siteSummaries} canAdd={canAdd} />
      <ResourceSection kind="bots" summaries={botSummaries} canAdd={canAdd} />
    </>
  );
}
