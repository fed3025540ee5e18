import type { Metadata } from 'next';
import { getTranslations } from 'next-intl/server';
import type { ReactNode } from 'react';
import { openSite, type SitePageProps } from '@/app/_site/open-site';
import { ClientMessages } from '@/components/i18n/client-messages';
import { MeasureSwitches } from '@/components/sites/measures/measure-switches';
import { buttonClass } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { CodeBlock } from '@/components/ui/code-block';
import { paths, pathsUnder } from '@/lib/paths';
import { pageBaseUrl } from '@/lib/server/page-access';
import { SCRIPT_CACHE_MINUTES } from '@/lib/sites/model/measures';

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations('siteSettings.measures'))('title') };
}

export default async function MeasuresPage(props: SitePageProps): Promise<ReactNode> {
  const { site } = await openSite(props, 'manage');
  const t = await getTranslations('siteSettings.measures');
  const open = (
    <a href={paths.privacy(site.id)} target="_blank" className={buttonClass({ size: 'small' })}>
      {t('notice.open')}
    </a>
  );
  return (
    <ClientMessages of={['siteSettings.measures']}>
      <p className="max-w-3xl px-1 leading-relaxed text-muted">{t('description', { minutes: SCRIPT_CACHE_MINUTES })}</p>
      <MeasureSwitches site={site} />
      <Card title={t('notice.title')} description={t('notice.description')} actions={open}>
        <CodeBlock code={pathsUnder(await pageBaseUrl()).privacy(site.id)} />
      </Card>
    </ClientMessages>
  );
}
