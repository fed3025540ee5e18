'use client';
import { useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { useFormat } from '@/components/i18n/format';
import { ApiForm } from '@/components/ui/api-form';
import { Badge } from '@/components/ui/badge';
import { Card } from '@/components/ui/card';
import { CodeBlock } from '@/components/ui/code-block';
import { Choice, TextField } from '@/components/ui/fields';
import { chosenResources } from '@/components/ui/resource-checkboxes';
import type { NamedResource } from '@/lib/accounts/resources';
import type { ApiToken } from '@/lib/accounts/tokens';
import { paths } from '@/lib/paths';
import { RecordList, RecordRow } from './record-list';
import { ResourceChoices, ResourceNames } from './resource-choices';
import { RevokeButton } from './revoke-button';
import { useAccountApi } from './use-account-api';

interface ApiTokensProps {
  tokens: ApiToken[];
  available: NamedResource[];
  mayWrite: boolean;
}

export function ApiTokens({ tokens, available, mayWrite }: ApiTokensProps): ReactNode {
  const t = useTranslations('accounts');
  const format = useFormat();
  const api = useAccountApi();
  const [isLimited, setLimited] = useState(false);
  const [made, setMade] = useState<{ id: string; token: string } | null>(null);

  async function create(fields: FormData): Promise<void> {
    const scope = fields.has('write') ? 'write' : 'read';
    const resources = isLimited ? chosenResources(fields, available) : null;
    setMade(await api.call('POST', '/tokens', { name: fields.get('name'), scope, resources }));
  }

  const description = t.rich('tokens.description', {
    link: (text) => (
      <a href={paths.api('/openapi.json')} className="link">
        {text}
      </a>
    ),
  });

  return (
    <Card title={t('tokens.title')} description={description}>
      <ApiForm key={made?.id} api={api} submitLabel={t('tokens.submit')} onSubmit={create}>
        <TextField name="name" label={t('tokens.name')} maxLength={100} autoComplete="off" required />
        {mayWrite && <Choice name="write" label={t('tokens.mayWrite')} hint={t('tokens.mayWriteHint')} />}
        <Choice label={t('tokens.limit')} checked={isLimited} onChange={({ target }) => setLimited(target.checked)} />
        {isLimited && <ResourceChoices available={available} />}
      </ApiForm>
      <RecordList>
        {tokens.toReversed().map(({ id, name, scope, resources, madeBy, createdAt }) => (
          <RecordRow
            key={id}
            title={
              <>
                {name} <Badge tone={scope === 'write' ? 'warning' : 'neutral'}>{t(`tokens.${scope}`)}</Badge>
              </>
            }
            detail={
              <>
                <ResourceNames available={available} chosen={resources} />
                {` · ${madeBy ?? 'FOOTFALL_ADMIN_TOKEN'} · ${format.day(createdAt)}`}
              </>
            }
            actions={
              <RevokeButton path={`/tokens/${id}`} label={t('revoke')} title={t('tokens.revokeTitle', { name })}>
                {t('tokens.revokeText')}
              </RevokeButton>
            }
          >
            {made?.id === id && <CodeBlock code={made.token} label={t('shownOnce')} />}
          </RecordRow>
        ))}
      </RecordList>
    </Card>
  );
}
