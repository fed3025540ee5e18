'use client';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Button, type ButtonLook } from '@/components/ui/button';
import { ConfirmButton } from '@/components/ui/confirm-button';
import { Notice } from '@/components/ui/notice';
import { useApi } from '@/components/ui/use-api';
import type { PageName } from '@/lib/sites/model/shapes';

export function NamePageButton({
  siteId,
  hash,
  address,
}: {
  siteId: string;
  hash: string;
  address: string;
}): ReactNode {
  const t = useTranslations('site.pageActions');
  const api = useApi();
  return (
    <>
      <Button
        size="small"
        className="mt-1"
        pending={api.pending}
        onClick={() => api.call('PUT', `/sites/${siteId}/pages/${hash}/name`, { address })}
      >
        {t('name')}
      </Button>
      <Notice tone="error">{api.error}</Notice>
    </>
  );
}

interface DeletePageButtonProps extends Pick<ButtonLook, 'size'> {
  siteId: string;
  /** The addresses that were merged into it go with it. */
  page: PageName & { mergedAddresses?: number };
  onDeleted?(): void;
}

export function DeletePageButton({ siteId, page, size, onDeleted }: DeletePageButtonProps): ReactNode {
  const t = useTranslations('site.pageActions');
  const api = useApi();
  const confirm = page.path ?? page.hash;

  async function remove(): Promise<unknown> {
    const reply = await api.call('DELETE', `/sites/${siteId}/pages/${page.hash}`, { confirm });
    if (reply) onDeleted?.();
    return reply;
  }

  return (
    <ConfirmButton
      size={size}
      label={t('delete')}
      title={t('deleteTitle')}
      phrase={confirm}
      onConfirm={remove}
      error={api.error}
    >
      {t('deleteText')} {page.mergedAddresses ? t('deleteMerged', { count: page.mergedAddresses }) : null}
    </ConfirmButton>
  );
}
