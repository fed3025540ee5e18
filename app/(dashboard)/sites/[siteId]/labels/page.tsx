import type { Metadata } from 'next';
import { getTranslations } from 'next-intl/server';
import type { ReactNode } from 'react';
import { openSite, type SitePageProps } from '@/app/_site/open-site';
import { ClientMessages } from '@/components/i18n/client-messages';
import { LabelSwitches } from '@/components/sites/labels/label-switches';
import { buttonClass } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { CodeBlock } from '@/components/ui/code-block';
import { paths, pathsUnder } from '@/lib/paths';
import { pageBaseUrl } from '@/lib/server/page-access';

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations('labels.switches'))('title') };
}

export default async function LabelsPage(props: SitePageProps): Promise<ReactNode> {
  const { site } = await openSite(props, 'manage');
  const { id, labels, autoEvents, learnPaths } = site;
  const t = await getTranslations('labels.notice');
  const open = (
    <a href={paths.privacy(id)} target="_blank" className={buttonClass({ size: 'small' })}>
      {t('open')}
    </a>
  );
  return (
    <ClientMessages of={['labels.switches']}>
      <LabelSwitches site={{ id, labels, autoEvents, learnPaths }} />
      <Card title={t('title')} description={t('description')} actions={open}>
        <CodeBlock code={pathsUnder(await pageBaseUrl()).privacy(id)} />
      </Card>
    </ClientMessages>
  );
}
