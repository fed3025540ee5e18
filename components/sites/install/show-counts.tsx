'use client';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import { useApi } from '@/components/ui/use-api';

/** Offers to turn on `publicCounts`, which counters and badges need. */
export function ShowCounts({ siteId }: { siteId: string }): ReactNode {
  const t = useTranslations('install.showCounts');
  const api = useApi();
  return (
    <>
      <Notice title={t('title')}>
        <p>{t('text')}</p>
        <Button
          size="small"
          className="mt-2"
          pending={api.pending}
          onClick={() => api.call('PATCH', `/sites/${siteId}`, { publicCounts: true })}
        >
          {t('action')}
        </Button>
      </Notice>
      <Notice tone="error">{api.error}</Notice>
    </>
  );
}
