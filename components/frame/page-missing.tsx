import { Compass } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { ButtonLink } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { paths } from '@/lib/paths';

export function PageMissing(): ReactNode {
  const t = useTranslations('ui.notFound');
  return (
    <div className="panel">
      <h1 className="sr-only">404</h1>
      <EmptyState icon={<Compass />} title={t('title')} action={<ButtonLink href={paths.home}>{t('home')}</ButtonLink>}>
        {t('text')}
      </EmptyState>
    </div>
  );
}
