'use client';
import { useTranslations } from 'next-intl';
import { useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import { Card } from '@/components/ui/card';
import { ConfirmButton } from '@/components/ui/confirm-button';
import { useApi } from '@/components/ui/use-api';
import { paths } from '@/lib/paths';

export function DeleteBot({ botId }: { botId: string }): ReactNode {
  const t = useTranslations('bots.settings.delete');
  const api = useApi();
  const router = useRouter();

  async function remove(): Promise<object | null> {
    const reply = await api.call('DELETE', `/bots/${botId}`, undefined, { refresh: false });
    if (reply) router.push(paths.home);
    return reply;
  }

  return (
    <Card title={t('title')} description={t('text')}>
      <div>
        <ConfirmButton
          label={t('button')}
          title={t('question', { id: botId })}
          phrase={botId}
          onConfirm={remove}
          error={api.error}
        >
          {t('text')}
        </ConfirmButton>
      </div>
    </Card>
  );
}
