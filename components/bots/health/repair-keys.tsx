'use client';
import { useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import { useApi } from '@/components/ui/use-api';

export function RepairKeys({ botId, keysWithoutTtl }: { botId: string; keysWithoutTtl: number }): ReactNode {
  const t = useTranslations('bots.repair');
  const api = useApi();
  const [repaired, setRepaired] = useState<number>();

  async function repair(): Promise<void> {
    setRepaired((await api.call<{ repaired: number }>('POST', `/bots/${botId}/health/repair`))?.repaired);
  }

  return (
    <>
      {keysWithoutTtl > 0 && (
        <Notice tone="warning">
          <p>{t('found', { count: keysWithoutTtl })}</p>
          <Button size="small" className="mt-2" pending={api.pending} onClick={repair}>
            {t('button')}
          </Button>
        </Notice>
      )}
      <Notice tone="success">{repaired !== undefined && t('done', { count: repaired })}</Notice>
      <Notice tone="error">{api.error}</Notice>
    </>
  );
}
