import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { useFormat } from '@/components/i18n/format';
import { Badge } from '@/components/ui/badge';
import { Card } from '@/components/ui/card';
import type { Wording } from '@/lib/alerts/channels/channel';
import type { Message } from '@/lib/alerts/outbox';

const TONES = { pending: 'warning', sent: 'success', failed: 'error' } as const;

export function MessageHistory({ messages }: { messages: (Message & Wording & { destination: string })[] }): ReactNode {
  const t = useTranslations('alerts.history');
  const format = useFormat();
  return (
    <Card title={t('title')} description={t('description')}>
      {!messages.length && <p className="text-muted">{t('empty')}</p>}
      <ul className="empty:hidden">
        {messages.map(({ id, title, body, destination, state, createdAt, lastError, nextAttemptAt }) => (
          <li key={id} className="flex items-start justify-between gap-3 border-t py-3 last:pb-0">
            <div className="grid min-w-0 gap-1 wrap-anywhere">
              <details>
                <summary className="cursor-pointer font-medium">{title}</summary>
                <p className="my-2 max-w-3xl leading-relaxed whitespace-pre-line">{body}</p>
              </details>
              <p className="text-[13px] text-muted">{t('meta', { time: format.time(createdAt), destination })}</p>
              {lastError && (
                <p className="text-[13px] text-bad">
                  {lastError} {state === 'pending' && t('retry', { time: format.time(nextAttemptAt) })}
                </p>
              )}
            </div>
            <Badge tone={TONES[state]}>{t(state)}</Badge>
          </li>
        ))}
      </ul>
    </Card>
  );
}
