'use client';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { ApiForm } from '@/components/ui/api-form';
import { Card } from '@/components/ui/card';
import { Choice, TextField } from '@/components/ui/fields';
import { MAX_PASSWORD_LENGTH } from '@/lib/accounts/password-limits';
import type { ShareLink } from '@/lib/accounts/shares';
import type { Resource } from '@/lib/common/resource';
import { RecordList } from './record-list';
import { ShareLinkRow } from './share-link-row';
import { useAccountApi } from './use-account-api';

export interface ShareLinksProps {
  resource: Resource;
  links: ShareLink[];
}

export function ShareLinksCard({ resource, links }: ShareLinksProps): ReactNode {
  const t = useTranslations('accounts');
  const api = useAccountApi();
  const path = `/${resource.kind}s/${resource.id}/shares`;
  const create = async (fields: FormData): Promise<boolean> =>
    Boolean(await api.call('POST', path, { ...Object.fromEntries(fields), showRevenue: fields.has('showRevenue') }));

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
        <Choice name="showRevenue" label={t('shares.showRevenue')} hint={t('shares.showRevenueHint')} />
      </ApiForm>
      <RecordList>
        {links.toReversed().map((link) => (
          <ShareLinkRow key={link.id} link={link} listRoute={path} />
        ))}
      </RecordList>
    </Card>
  );
}
