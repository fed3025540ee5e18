import type { Metadata } from 'next';
import { getTranslations } from 'next-intl/server';
import type { ReactNode } from 'react';
import { ClientMessages } from '@/components/i18n/client-messages';
import { ArchiveUpload } from '@/components/transfer/archive-upload';
import { PageHeading } from '@/components/ui/page-heading';
import { requireAccess } from '@/lib/server/page-access';

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations('exporting.archive'))('title') };
}

export default async function ImportArchivePage(): Promise<ReactNode> {
  await requireAccess('admin');
  const t = await getTranslations('exporting.archive');
  return (
    <ClientMessages of={['exporting.archive', 'transfer.picker']}>
      <PageHeading title={t('title')} description={t('description')} />
      <ArchiveUpload />
    </ClientMessages>
  );
}
