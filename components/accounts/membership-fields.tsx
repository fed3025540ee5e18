import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Choice } from '@/components/ui/fields';
import type { Person } from '@/lib/accounts/people';
import type { NamedResource } from '@/lib/accounts/resources';
import { ResourceChoices } from './resource-choices';

export type Access = Pick<Person, 'role' | 'resources'>;

export function seesNothing({ role, resources }: Access): boolean {
  return role === 'viewer' && !resources.length;
}

interface MembershipFieldsProps {
  available: NamedResource[];
  value: Access;
  onChange(changes: Partial<Access>): void;
}

export function MembershipFields({ available, value, onChange }: MembershipFieldsProps): ReactNode {
  const t = useTranslations('accounts');
  return (
    <>
      <fieldset className="grid gap-2">
        <legend className="mb-2 font-medium">{t('fields.role')}</legend>
        {(['viewer', 'admin'] as const).map((role) => (
          <Choice
            key={role}
            type="radio"
            name="role"
            value={role}
            label={t(`roles.${role}`)}
            hint={t(`roleHints.${role}`)}
            checked={value.role === role}
            onChange={() => onChange({ role })}
          />
        ))}
      </fieldset>
      {value.role === 'viewer' && (
        <ResourceChoices
          available={available}
          chosen={value.resources}
          onChange={(resources) => onChange({ resources })}
        />
      )}
    </>
  );
}
