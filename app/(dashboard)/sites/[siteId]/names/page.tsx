import type { Metadata } from 'next';
import { getTranslations } from 'next-intl/server';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { openSite, type SitePageProps } from '@/app/_site/open-site';
import { ClientMessages } from '@/components/i18n/client-messages';
import { TurnOn } from '@/components/sites/install/turn-on';
import { NameListCard } from '@/components/sites/names/name-list-card';
import { NamingForms } from '@/components/sites/names/naming-forms';
import { TitlesStatus } from '@/components/sites/names/titles-status';
import { Card } from '@/components/ui/card';
import { Notice } from '@/components/ui/notice';
import { readView, type SearchParams } from '@/lib/common/view';
import { paths } from '@/lib/paths';
import { getRuntime } from '@/lib/server/runtime';
import { MAX_ADDRESS_LENGTH } from '@/lib/sites/names/page-names';
import { usualSitemapUrl } from '@/lib/sites/names/sitemaps';
import { listNames } from '@/lib/sites/store/name-list';
import { readTitleStatus } from '@/lib/sites/store/title-fetches';

const ROWS = 25;

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations('names'))('title') };
}

export default async function NamesPage(
  props: SitePageProps & { searchParams: Promise<SearchParams> },
): Promise<ReactNode> {
  const { site } = await openSite(props, 'manage');
  const view = readView(paths.site(site.id, 'names'), await props.searchParams);
  const { search, show, offset = '' } = view.params;
  const options = {
    search: search?.slice(0, MAX_ADDRESS_LENGTH),
    unnamed: show === 'unnamed',
    colliding: show === 'colliding',
    untitled: show === 'untitled',
    offset: /^\d{1,9}$/.test(offset) ? Number(offset) : 0,
    limit: ROWS,
  };
  const { db, clock } = await getRuntime();
  const [list, status] = await Promise.all([listNames(db, site, options), readTitleStatus(db, site, clock())]);
  const titles = await getTranslations('names.titles');
  const t = await getTranslations('names.add');
  return (
    <ClientMessages of={['names', 'site.pageActions']}>
      <Card title={t('title')} description={t(site.learnPaths ? 'learning' : 'private')}>
        <NamingForms siteId={site.id} sitemapUrl={usualSitemapUrl(site)} />
        {!site.learnPaths && (
          <Notice>
            {t.rich('automatic', {
              link: (text) => (
                <Link href={`${paths.site(site.id, 'labels')}#learnPaths`} prefetch={false} className="link">
                  {text}
                </Link>
              ),
            })}
          </Notice>
        )}
      </Card>
      <Card id="titles" title={titles('title')} description={titles('description')}>
        {site.simulated && <Notice>{titles('simulated')}</Notice>}
        {!site.simulated && site.fetchTitles && (
          <TitlesStatus siteId={site.id} timeZone={site.timeZone} status={status} />
        )}
        {!site.simulated && !site.fetchTitles && (
          <TurnOn
            siteId={site.id}
            setting="fetchTitles"
            title={titles('off.title')}
            text={titles('off.text')}
            action={titles('off.action')}
          />
        )}
      </Card>
      <NameListCard
        siteId={site.id}
        view={view}
        options={options}
        list={list}
        untitledPages={status.namedPages - status.titledPages}
        canFetch={site.fetchTitles && !site.simulated}
      />
    </ClientMessages>
  );
}
