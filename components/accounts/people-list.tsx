'use client';
import { useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { DraftForm } from '@/components/ui/draft-form';
import { useDraft } from '@/components/ui/use-draft';
import type { Person } from '@/lib/accounts/people';
import type { NamedResource } from '@/lib/accounts/resources';
import { MembershipFields, seesNothing } from './membership-fields';
import { RecordList, RecordRow } from './record-list';
import { ResourceNames } from './resource-choices';
import { RevokeButton } from './revoke-button';

function PersonRow({ person, available }: { person: Person; available: NamedResource[] }): ReactNode {
  const t = useTranslations('accounts');
  const draft = useDraft(person, `/people/${person.id}`);
  const [isEditing, setEditing] = useState(false);
  const { id, email, role, resources } = person;

  async function save(): Promise<void> {
    if (seesNothing(draft.values) && !confirm(t('people.nothingChosen'))) return;
    if (await draft.save()) setEditing(false);
  }

  function toggleForm(): void {
    draft.discard();
    setEditing(!isEditing);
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
            <Button size="small" aria-expanded={isEditing} onClick={toggleForm}>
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
        <DraftForm draft={draft} onSubmit={save} className="grid max-w-xl gap-4">
          <MembershipFields available={available} value={draft.values} onChange={draft.edit} />
        </DraftForm>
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
