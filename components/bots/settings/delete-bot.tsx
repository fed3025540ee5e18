'use client';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Card } from '@/components/ui/card';
import { ConfirmButton } from '@/components/ui/confirm-button';
import { useApi } from '@/components/ui/use-api';
import { paths } from '@/lib/paths';

export function DeleteBot({ botId }: { botId: string }): ReactNode {
  const t = useTranslations('bots.settings.delete');
  const api = useApi();
  const remove = (): Promise<unknown> => api.call('DELETE', `/bots/${botId}`, undefined, { goTo: () => paths.home });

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
