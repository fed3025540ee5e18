import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { CodeBlock } from '@/components/ui/code-block';
import { Notice } from '@/components/ui/notice';
import type { WebhookFormat } from '@/lib/alerts/channels/channel';

export interface SavedSecret {
  secret?: string;
  format?: WebhookFormat;
}

/** A chat service has no use for Footfall's secret. */
export function secretToShow({ secret, format }: SavedSecret): string | undefined {
  return format === 'footfall' ? secret : undefined;
}

export function SigningSecret({ secret }: { secret: string }): ReactNode {
  const t = useTranslations('alerts.destination');
  return (
    <>
      <Notice tone="warning" title={t('secretTitle')}>
        {t('secretBody')}
      </Notice>
      <CodeBlock code={secret} />
    </>
  );
}
