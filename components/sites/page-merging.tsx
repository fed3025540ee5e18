'use client';
import { useTranslations } from 'next-intl';
import { useRef, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { DialogFooter, FormDialog } from '@/components/ui/dialog';
import { TextField } from '@/components/ui/fields';
import { Notice } from '@/components/ui/notice';
import { useApi } from '@/components/ui/use-api';

interface PageProps {
  siteId: string;
  hash: string;
  name: string;
}

/** Merges another address into this page. `twin` is the one that is offered. */
export function MergeButton({ siteId, hash, name, twin }: PageProps & { twin: string | null }): ReactNode {
  const t = useTranslations('site.pageActions.merge');
  const dialog = useRef<HTMLDialogElement>(null);
  const api = useApi({
    unknown_page: ({ page = '' }) => t('unknownPage', { page }),
    same_page: t('samePage'),
    already_merged: t('alreadyMerged'),
  });

  async function merge(fields: FormData): Promise<boolean> {
    const reply = await api.call('POST', `/sites/${siteId}/merges`, { from: fields.get('from'), into: hash });
    if (reply) dialog.current?.close();
    return reply !== null;
  }

  return (
    <>
      <Button size="small" onClick={() => dialog.current?.showModal()}>
        {t('open')}
      </Button>
      <FormDialog ref={dialog} title={t('title', { page: name })} onSubmit={merge} onClose={api.reset}>
        <p className="leading-relaxed text-muted">{t('text')}</p>
        <TextField
          key={twin}
          name="from"
          label={t('address')}
          hint={t('hint')}
          defaultValue={twin ?? ''}
          required
          autoComplete="off"
          autoCapitalize="off"
          spellCheck={false}
        />
        <DialogFooter label={t('confirm')} error={api.error} pending={api.pending} />
      </FormDialog>
    </>
  );
}

export function UndoMergeButton({ siteId, hash, name }: PageProps): ReactNode {
  const t = useTranslations('site.pageActions.merge');
  const api = useApi({ not_found: t('notMerged') });
  return (
    <>
      <Button
        size="small"
        aria-label={t('undoOf', { page: name })}
        pending={api.pending}
        onClick={() => api.call('DELETE', `/sites/${siteId}/merges/${hash}`)}
      >
        {t('undo')}
      </Button>
      <Notice tone="error">{api.error}</Notice>
    </>
  );
}
