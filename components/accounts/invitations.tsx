'use client';
import { useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { useFormat } from '@/components/i18n/format';
import { ApiForm } from '@/components/ui/api-form';
import { Badge } from '@/components/ui/badge';
import { Card } from '@/components/ui/card';
import { CodeBlock } from '@/components/ui/code-block';
import { TextField } from '@/components/ui/fields';
import type { Invitation } from '@/lib/accounts/invitations';
import type { NamedResource } from '@/lib/accounts/resources';
import { MembershipFields, seesNothing, type Access } from './membership-fields';
import { RecordList, RecordRow } from './record-list';
import { ResourceNames } from './resource-choices';
import { RevokeButton } from './revoke-button';
import { useAccountApi } from './use-account-api';

const NO_ACCESS: Access = { role: 'viewer', resources: [] };

export function Invitations({ open, available }: { open: Invitation[]; available: NamedResource[] }): ReactNode {
  const t = useTranslations('accounts');
  const format = useFormat();
  const api = useAccountApi();
  const [access, setAccess] = useState(NO_ACCESS);
  const [made, setMade] = useState<{ id: string; url: string } | null>(null);

  async function invite(fields: FormData): Promise<void> {
    if (seesNothing(access) && !confirm(t('invitations.nothingChosen'))) return;
    const reply = await api.call<{ id: string; url: string }>('POST', '/invitations', {
      note: fields.get('note'),
      ...access,
    });
    if (!reply) return;
    setMade(reply);
    setAccess(NO_ACCESS);
  }

  return (
    <Card title={t('invitations.title')} description={t('invitations.description')}>
      <ApiForm key={made?.id} api={api} submitLabel={t('invitations.submit')} onSubmit={invite}>
        <TextField name="note" label={t('invitations.note')} maxLength={100} autoComplete="off" />
        <MembershipFields
          available={available}
          value={access}
          onChange={(changes) => setAccess({ ...access, ...changes })}
        />
      </ApiForm>
      <RecordList>
        {open.toReversed().map(({ id, note, role, resources, expiresAt }) => (
          <RecordRow
            key={id}
            title={
              <>
                {note || t('invitations.unnamed')} <Badge>{t(`roles.${role}`)}</Badge>
              </>
            }
            detail={
              <>
                <ResourceNames available={available} chosen={role === 'viewer' ? resources : null} />
                {' · '}
                {t('invitations.expires', { time: format.time(expiresAt) })}
              </>
            }
            actions={
              <RevokeButton
                path={`/invitations/${id}`}
                label={t('invitations.withdraw')}
                title={t('invitations.withdrawTitle')}
              >
                {t('invitations.withdrawText')}
              </RevokeButton>
            }
          >
            {made?.id === id && <CodeBlock code={made.url} label={t('shownOnce')} />}
          </RecordRow>
        ))}
      </RecordList>
    </Card>
  );
}
