import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { ResourceCheckboxes } from '@/components/ui/resource-checkboxes';
import type { NamedResource } from '@/lib/accounts/resources';
import { sameResource, type Resource } from '@/lib/common/resource';

interface ResourcesProps {
  available: NamedResource[];
  chosen: Resource[];
  onChange(chosen: Resource[]): void;
}

export function ResourceChoices({ available, ...choice }: ResourcesProps): ReactNode {
  const t = useTranslations('accounts.resources');
  return (
    <fieldset className="grid min-w-0 gap-2 sm:grid-cols-2">
      <legend className="mb-2 font-medium">{t('legend')}</legend>
      <ResourceCheckboxes available={available} labelOf={({ kind, name }) => t(kind, { name })} {...choice} />
      {!available.length && <p className="text-muted">{t('noneYet')}</p>}
    </fieldset>
  );
}

/** Null stands for everything. */
export function ResourceNames({
  available,
  chosen,
}: {
  available: NamedResource[];
  chosen: Resource[] | null;
}): ReactNode {
  const t = useTranslations('accounts.resources');
  if (!chosen) return t('all');
  const named = available.filter((resource) => chosen.some((other) => sameResource(other, resource)));
  return named.map(({ kind, name }) => t(kind, { name })).join(t('separator')) || t('none');
}
