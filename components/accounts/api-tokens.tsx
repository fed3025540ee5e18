'use client';
import { useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { useFormat } from '@/components/i18n/format';
import { ApiForm } from '@/components/ui/api-form';
import { Badge } from '@/components/ui/badge';
import { Card } from '@/components/ui/card';
import { CodeBlock } from '@/components/ui/code-block';
import { Choice, TextField } from '@/components/ui/fields';
import type { NamedResource } from '@/lib/accounts/resources';
import type { ApiToken } from '@/lib/accounts/tokens';
import type { Resource } from '@/lib/common/resource';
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
  const [limitedTo, setLimitedTo] = useState<Resource[] | null>(null);
  const [made, setMade] = useState<{ id: string; token: string } | null>(null);

  async function create(fields: FormData): Promise<void> {
    const scope = fields.has('write') ? 'write' : 'read';
    if (limitedTo?.length === 0 && !confirm(t('tokens.nothingChosen'))) return;
    const body = { name: fields.get('name'), scope, resources: limitedTo };
    const reply = await api.call<{ id: string; token: string }>('POST', '/tokens', body);
    if (!reply) return;
    setMade(reply);
    setLimitedTo(null);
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
        <Choice
          label={t('tokens.limit')}
          checked={limitedTo !== null}
          onChange={({ target }) => setLimitedTo(target.checked ? [] : null)}
        />
        {limitedTo && <ResourceChoices available={available} chosen={limitedTo} onChange={setLimitedTo} />}
      </ApiForm>
      <RecordList>
        {tokens.toReversed().map(({ id, name, reach: { scope, resources }, madeBy, createdAt }) => (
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
