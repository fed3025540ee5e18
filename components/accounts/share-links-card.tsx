'use client';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { useFormat } from '@/components/i18n/format';
import { ApiForm } from '@/components/ui/api-form';
import { Badge } from '@/components/ui/badge';
import { Card } from '@/components/ui/card';
import { CodeBlock } from '@/components/ui/code-block';
import { TextField } from '@/components/ui/fields';
import { Notice } from '@/components/ui/notice';
import { MAX_PASSWORD_LENGTH } from '@/lib/accounts/password-limits';
import type { ShareLink } from '@/lib/accounts/shares';
import type { Resource } from '@/lib/common/resource';
import { RecordList, RecordRow } from './record-list';
import { RevokeButton } from './revoke-button';
import { useAccountApi } from './use-account-api';

export interface ShareLinksProps {
  resource: Resource;
  links: ShareLink[];
}

export function ShareLinksCard({ resource, links }: ShareLinksProps): ReactNode {
  const t = useTranslations('accounts');
  const format = useFormat();
  const api = useAccountApi();
  const path = `/${resource.kind}s/${resource.id}/shares`;
  const create = async (fields: FormData): Promise<boolean> =>
    Boolean(await api.call('POST', path, Object.fromEntries(fields)));

  return (
    <Card id="shares" title={t('shares.title')} description={t('shares.description')}>
      <ApiForm api={api} submitLabel={t('shares.submit')} onSubmit={create}>
        <div className="grid gap-4 sm:grid-cols-2">
          <TextField name="name" label={t('shares.name')} maxLength={100} autoComplete="off" />
          <TextField
            name="password"
            label={t('shares.password')}
            type="password"
            maxLength={MAX_PASSWORD_LENGTH}
            autoComplete="new-password"
          />
        </div>
      </ApiForm>
      <RecordList>
        {links.toReversed().map(({ id, name, url, hasPassword, createdAt }) => (
          <RecordRow
            key={id}
            title={
              <>
                {name || t('shares.unnamed')} <Badge>{t(hasPassword ? 'shares.protected' : 'shares.open')}</Badge>
              </>
            }
            detail={format.day(createdAt)}
            actions={
              <RevokeButton path={`${path}/${id}`} label={t('revoke')} title={t('shares.revokeTitle')}>
                {t('shares.revokeText')}
              </RevokeButton>
            }
          >
            {url ? <CodeBlock code={url} /> : <Notice>{t('shares.hidden')}</Notice>}
          </RecordRow>
        ))}
      </RecordList>
    </Card>
  );
}
