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

/** `listRoute` is that of the site's or bot's links in the API. */
export function ShareLinkRow({ link, listRoute }: { link: ShareLink; listRoute: string }): ReactNode {
  const t = useTranslations('accounts');
  const format = useFormat();
  const [reading, saving] = [useAccountApi(), useAccountApi()];
  /** What the open form started from. */
  const [editing, setEditing] = useState<ShareLink>();
  const { id, name, url, hasPassword, frameOrigins, createdAt } = link;
  const route = `${listRoute}/${id}`;
  const origins = frameOrigins.join(', ');

  async function toggleForm(): Promise<void> {
    if (editing) return setEditing(undefined);
    saving.reset();
    // Saving replaces the whole list, and this page may be older than a change in another tab.
    const current = await reading.call<{ rows: ShareLink[] }>('GET', listRoute);
    if (current) setEditing(current.rows.find((row) => row.id === id) ?? link);
  }

  async function save(fields: FormData): Promise<void> {
    const typed = String(fields.get('frameOrigins')).split(/[\s,，、]+/);
    await saving.call('PATCH', route, { frameOrigins: typed.filter(Boolean) });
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
          <Button
            size="small"
            aria-expanded={Boolean(editing)}
            pending={reading.pending}
            disabled={saving.pending}
            onClick={toggleForm}
          >
            {t('shares.embed')}
          </Button>
          <RevokeButton path={route} label={t('revoke')} title={t('shares.revokeTitle')}>
            {t('shares.revokeText')}
          </RevokeButton>
        </>
      }
    >
      {url ? <CodeBlock code={url} /> : <Notice>{t('shares.hidden')}</Notice>}
      <Notice tone="error">{reading.error}</Notice>
      {editing && (
        <ApiForm api={saving} submitLabel={t('shares.saveOrigins')} onSubmit={save}>
          <TextField
            name="frameOrigins"
            label={t('shares.origins')}
            hint={t(hasPassword ? 'shares.originsHintWithPassword' : 'shares.originsHint')}
            defaultValue={editing.frameOrigins.join(', ')}
            placeholder="https://example.com"
            autoComplete="off"
            autoCapitalize="none"
            spellCheck={false}
          />
          <Notice tone="success">{saving.done && t('shares.originsSaved')}</Notice>
        </ApiForm>
      )}
      {url && origins && <CodeBlock label="HTML" code={frameTag(url)} />}
    </RecordRow>
  );
}
