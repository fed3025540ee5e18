import { useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { Choice } from '@/components/ui/fields';
import { chosenResources } from '@/components/ui/resource-checkboxes';
import type { Membership } from '@/lib/accounts/people';
import type { NamedResource } from '@/lib/accounts/resources';
import { ResourceChoices } from './resource-choices';

export function chosenMembership(fields: FormData, available: NamedResource[]): Membership {
  return { role: fields.get('role') as Membership['role'], resources: chosenResources(fields, available) };
}

export function MembershipFields({
  available,
  initial,
}: {
  available: NamedResource[];
  initial?: Membership;
}): ReactNode {
  const t = useTranslations('accounts');
  const [role, setRole] = useState(initial?.role ?? 'viewer');
  return (
    <>
      <fieldset className="grid gap-2">
        <legend className="mb-2 font-medium">{t('fields.role')}</legend>
        {(['viewer', 'admin'] as const).map((option) => (
          <Choice
            key={option}
            type="radio"
            name="role"
            value={option}
            label={t(`roles.${option}`)}
            hint={t(`roleHints.${option}`)}
            checked={role === option}
            onChange={() => setRole(option)}
          />
        ))}
      </fieldset>
      {role === 'viewer' && <ResourceChoices available={available} chosen={initial?.resources} />}
    </>
  );
}
