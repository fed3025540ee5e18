'use client';
import { useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { ApiForm } from '@/components/ui/api-form';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import type { Person } from '@/lib/accounts/people';
import type { NamedResource } from '@/lib/accounts/resources';
import { chosenMembership, MembershipFields } from './membership-fields';
import { RecordList, RecordRow } from './record-list';
import { ResourceNames } from './resource-choices';
import { RevokeButton } from './revoke-button';
import { useAccountApi } from './use-account-api';

function PersonRow({ person, available }: { person: Person; available: NamedResource[] }): ReactNode {
  const t = useTranslations('accounts');
  const api = useAccountApi();
  const [isEditing, setEditing] = useState(false);
  const { id, email, role, resources } = person;

  async function save(fields: FormData): Promise<void> {
    if (await api.call('PUT', `/people/${id}`, chosenMembership(fields, available))) setEditing(false);
  }

  return (
    <RecordRow
      title={
        <>
          {email} <Badge tone={role === 'viewer' ? 'neutral' : 'accent'}>{t(`roles.${role}`)}</Badge>
        </>
      }
      detail={<ResourceNames available={available} chosen={role === 'viewer' ? resources : null} />}
      actions={
        role !== 'owner' && (
          <>
            <Button size="small" aria-expanded={isEditing} onClick={() => setEditing(!isEditing)}>
              {t('people.change')}
            </Button>
            <RevokeButton path={`/people/${id}`} label={t('people.remove')} title={t('people.removeTitle', { email })}>
              {t('people.removeText')}
            </RevokeButton>
          </>
        )
      }
    >
      {isEditing && role !== 'owner' && (
        <ApiForm api={api} submitLabel={t('people.save')} onSubmit={save}>
          <MembershipFields available={available} initial={{ role, resources }} />
        </ApiForm>
      )}
    </RecordRow>
  );
}

export function PeopleList({ people, available }: { people: Person[]; available: NamedResource[] }): ReactNode {
  const t = useTranslations('accounts.people');
  return (
    <Card title={t('accounts')}>
      <RecordList>
        {people.map((person) => (
          <PersonRow key={person.id} person={person} available={available} />
        ))}
      </RecordList>
    </Card>
  );
}
