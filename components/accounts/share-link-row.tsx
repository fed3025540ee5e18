'use client';
import { useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { useFormat } from '@/components/i18n/format';
import { ApiForm } from '@/components/ui/api-form';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { CodeBlock } from '@/components/ui/code-block';
import { TextField } from '@/components/ui/fields';
import { Notice } from '@/components/ui/notice';
import type { ShareLink } from '@/lib/accounts/shares';
import { RecordRow } from './record-list';
import { RevokeButton } from './revoke-button';
import { useAccountApi } from './use-account-api';

const frameTag = (url: string): string =>
  `<iframe src="${url}" title="Footfall" loading="lazy" style="width: 100%; height: 1200px; border: 0"></iframe>`;

/** `route` is the link's own in the API. */
export function ShareLinkRow({ link, route }: { link: ShareLink; route: string }): ReactNode {
  const t = useTranslations('accounts');
  const format = useFormat();
  const api = useAccountApi();
  const [isEditing, setEditing] = useState(false);
  const { name, url, hasPassword, frameOrigins, createdAt } = link;
  const origins = frameOrigins.join(', ');

  async function save(fields: FormData): Promise<void> {
    const typed = String(fields.get('frameOrigins')).split(/[\s,，、]+/);
    if (await api.call('PATCH', route, { frameOrigins: typed.filter(Boolean) })) setEditing(false);
  }

  return (
    <RecordRow
      title={
        <>
          {name || t('shares.unnamed')} <Badge>{t(hasPassword ? 'shares.protected' : 'shares.open')}</Badge>
        </>
      }
      detail={[format.day(createdAt), origins && t('shares.embeddedOn', { origins })].filter(Boolean).join(' · ')}
      actions={
        <>
          <Button size="small" aria-expanded={isEditing} onClick={() => (api.reset(), setEditing(!isEditing))}>
            {t('shares.embed')}
          </Button>
          <RevokeButton path={route} label={t('revoke')} title={t('shares.revokeTitle')}>
            {t('shares.revokeText')}
          </RevokeButton>
        </>
      }
    >
      {url ? <CodeBlock code={url} /> : <Notice>{t('shares.hidden')}</Notice>}
      {isEditing && (
        <ApiForm api={api} submitLabel={t('shares.saveOrigins')} onSubmit={save}>
          <TextField
            name="frameOrigins"
            label={t('shares.origins')}
            hint={t(hasPassword ? 'shares.originsHintWithPassword' : 'shares.originsHint')}
            defaultValue={origins}
            placeholder="https://example.com"
            autoComplete="off"
            autoCapitalize="none"
            spellCheck={false}
          />
        </ApiForm>
      )}
      {url && origins && <CodeBlock label="HTML" code={frameTag(url)} />}
    </RecordRow>
  );
}
