'use client';
import { useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { useFormat } from '@/components/i18n/format';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { CodeBlock } from '@/components/ui/code-block';
import { DraftForm } from '@/components/ui/draft-form';
import { Notice } from '@/components/ui/notice';
import { ListField } from '@/components/ui/parsed-fields';
import { useDraft } from '@/components/ui/use-draft';
import type { ShareLink } from '@/lib/accounts/shares';
import { RecordRow } from './record-list';
import { RevokeButton } from './revoke-button';

const frameTag = (url: string): string =>
  `<iframe src="${url}" title="Footfall" loading="lazy" style="width: 100%; height: 1200px; border: 0"></iframe>`;

/** `listRoute` is that of the site's or bot's links in the API. */
export function ShareLinkRow({ link, listRoute }: { link: ShareLink; listRoute: string }): ReactNode {
  const t = useTranslations('accounts');
  const format = useFormat();
  const { id, name, url, hasPassword, showRevenue, frameOrigins, createdAt } = link;
  const route = `${listRoute}/${id}`;
  const origins = frameOrigins.join(', ');
  const draft = useDraft(link, route);
  const [isEditing, setEditing] = useState(false);

  function toggleForm(): void {
    draft.discard();
    setEditing(!isEditing);
  }

  return (
    <RecordRow
      title={
        <>
          {name || t('shares.unnamed')} <Badge>{t(hasPassword ? 'shares.protected' : 'shares.open')}</Badge>{' '}
          {showRevenue && <Badge>{t('shares.showsRevenue')}</Badge>}
        </>
      }
      detail={[format.day(createdAt), origins && t('shares.embeddedOn', { origins })].filter(Boolean).join(' · ')}
      actions={
        <>
          <Button size="small" aria-expanded={isEditing} disabled={draft.api.pending} onClick={toggleForm}>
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
        <DraftForm draft={draft} className="grid max-w-xl gap-4">
          <ListField
            name="frameOrigins"
            label={t('shares.origins')}
            hint={t(hasPassword ? 'shares.originsHintWithPassword' : 'shares.originsHint')}
            value={draft.values.frameOrigins}
            onChange={(list) => draft.edit({ frameOrigins: list })}
            placeholder="https://example.com"
          />
        </DraftForm>
      )}
      {url && origins && <CodeBlock label="HTML" code={frameTag(url)} />}
    </RecordRow>
  );
}
