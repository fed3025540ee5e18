'use client';
import { useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { Card } from '@/components/ui/card';
import { CodeBlock } from '@/components/ui/code-block';
import { ConfirmButton } from '@/components/ui/confirm-button';
import { useApi } from '@/components/ui/use-api';

export function RotateKey({ botId }: { botId: string }): ReactNode {
  const t = useTranslations('bots.settings.key');
  const api = useApi();
  const [key, setKey] = useState<string>();

  async function rotate(): Promise<boolean> {
    const reply = await api.call<{ key: string }>('POST', `/bots/${botId}/key`);
    if (reply) setKey(reply.key);
    return reply !== null;
  }

  return (
    <Card id="key" title={t('title')} description={t('text')}>
      {key && <CodeBlock label={t('fresh')} code={key} />}
      <div>
        <ConfirmButton
          variant="secondary"
          label={t('rotate')}
          title={t('question')}
          onConfirm={rotate}
          error={api.error}
        >
          {t('consequence')}
        </ConfirmButton>
      </div>
    </Card>
  );
}
