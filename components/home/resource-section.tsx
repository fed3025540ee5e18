import { Bot, Globe, Plus } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { ButtonLink } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { paths } from '@/lib/paths';
import { ResourceCard, type ResourceSummary } from './resource-card';

const ADD_PATHS = { sites: paths.newSite, bots: paths.newBot };

interface ResourceSectionProps {
  kind: 'sites' | 'bots';
  summaries: ResourceSummary[];
  canAdd: boolean;
}

export function ResourceSection({ kind, summaries, canAdd }: ResourceSectionProps): ReactNode {
  const t = useTranslations(`home.${kind}`);
  const isEmpty = summaries.length === 0;
  if (isEmpty && !canAdd) return null;
  const add = (
    <ButtonLink href={ADD_PATHS[kind]} variant={isEmpty ? 'primary' : 'secondary'} size={isEmpty ? 'normal' : 'small'}>
      <Plus /> {t('add')}
    </ButtonLink>
  );
  return (
    <section aria-labelledby={kind} className="grid gap-3 pb-3">
      <div className="flex min-h-8 items-center justify-between">
        <h2 id={kind} className="text-base font-semibold tracking-tight">
          {t('title')}
        </h2>
        {canAdd && !isEmpty && add}
      </div>
      {isEmpty ? (
        <div className="panel">
          <EmptyState icon={kind === 'sites' ? <Globe /> : <Bot />} title={t('none')} action={add}>
            {t('invitation')}
          </EmptyState>
        </div>
      ) : (
        <ul className="grid gap-3 sm:grid-cols-2 sm:gap-5 lg:grid-cols-3">
          {summaries.map((summary) => (
            <ResourceCard key={summary.href} {...summary} />
          ))}
        </ul>
      )}
    </section>
  );
}
