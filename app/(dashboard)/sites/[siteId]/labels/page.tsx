import type { Metadata } from 'next';
import { getTranslations } from 'next-intl/server';
import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { ClientMessages } from '@/components/i18n/client-messages';
import { LabelSwitches } from '@/components/labels/label-switches';
import { buttonClass } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { CodeBlock } from '@/components/ui/code-block';
import { pageBaseUrl, requireAccess } from '@/lib/server/page-access';
import { getRuntime } from '@/lib/server/runtime';
import { findSite } from '@/lib/web/sites/site-records';

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations('labels.switches'))('title') };
}

export default async function LabelsPage({ params }: { params: Promise<{ siteId: string }> }): Promise<ReactNode> {
  const { siteId } = await params;
  await requireAccess('manage', { kind: 'site', id: siteId });
  const { id, labels, autoEvents, learnPaths } = (await findSite((await getRuntime()).db, siteId)) ?? notFound();
  const t = await getTranslations('labels.notice');
  const open = (
    <a href={`/privacy/${id}`} target="_blank" className={buttonClass({ size: 'small' })}>
      {t('open')}
    </a>
  );
  return (
    <ClientMessages of={['labels.switches']}>
      <LabelSwitches site={{ id, labels, autoEvents, learnPaths }} />
      <Card title={t('title')} description={t('description')} actions={open}>
        <CodeBlock code={`${await pageBaseUrl()}/privacy/${id}`} />
      </Card>
    </ClientMessages>
  );
}
