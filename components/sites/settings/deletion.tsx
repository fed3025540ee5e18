'use client';
import { useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { DeletePageButton } from '@/components/sites/page-actions';
import { Button } from '@/components/ui/button';
import { ConfirmButton } from '@/components/ui/confirm-button';
import { TextField } from '@/components/ui/fields';
import { Form } from '@/components/ui/form';
import { Notice } from '@/components/ui/notice';
import { useApi } from '@/components/ui/use-api';
import { paths } from '@/lib/paths';
import type { PageLookup } from '@/lib/sites/model/shapes';

export function DeletePageForm({ siteId }: { siteId: string }): ReactNode {
  const t = useTranslations('siteSettings.deletePage');
  const api = useApi();
  const [found, setFound] = useState<PageLookup | 'deleted' | null>(null);

  async function find(form: FormData): Promise<void> {
    const query = new URLSearchParams({ address: String(form.get('address')) });
    setFound(await api.call<PageLookup>('GET', `/sites/${siteId}/pages/lookup?${query}`));
  }

  return (
    <>
      <Form onSubmit={find} onChange={() => setFound(null)} className="flex items-end gap-2">
        <TextField
          name="address"
          label={t('address')}
          placeholder="/posts/hello"
          required
          className="flex-1"
          autoCapitalize="off"
        />
        <Button type="submit" pending={api.pending}>
          {t('find')}
        </Button>
      </Form>
      <Notice tone="error">{api.error}</Notice>
      {found === 'deleted' && <Notice tone="success">{t('deleted')}</Notice>}
      {found && found !== 'deleted' && (
        <div className="flex flex-wrap items-center justify-between gap-3">
          <p role="status" className="wrap-anywhere">
            {t('found', { page: found.page, count: found.allTimeViews })}
          </p>
          {(found.allTimeViews > 0 || found.path !== null) && (
            <DeletePageButton siteId={siteId} page={found} onDeleted={() => setFound('deleted')} />
          )}
        </div>
      )}
    </>
  );
}

export function DeleteSiteButton({
  siteId,
  name,
  domain,
}: {
  siteId: string;
  name: string;
  domain: string;
}): ReactNode {
  const t = useTranslations('siteSettings.deleteSite');
  const api = useApi();
  const remove = (): Promise<unknown> =>
    api.call('DELETE', `/sites/${siteId}`, { confirm: domain }, { goTo: () => paths.home });

  return (
    <ConfirmButton
      label={t('button')}
      title={t('confirm', { name })}
      phrase={domain}
      onConfirm={remove}
      error={api.error}
      className="mt-auto self-start"
    >
      {t('description')}
    </ConfirmButton>
  );
}
