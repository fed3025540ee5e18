import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { useFormat } from '@/components/i18n/format';
import { Badge } from '@/components/ui/badge';
import { Card } from '@/components/ui/card';
import type { WebhookFormat, Wording } from '@/lib/alerts/channels/channel';
import type { ShownDestination } from '@/lib/alerts/destinations';
import type { Message } from '@/lib/alerts/outbox';
import { FailureText } from './failure-text';

const TONES = {
  pending: 'warning',
  retrying: 'error',
  partly: 'warning',
  unconfirmed: 'warning',
  sent: 'success',
  failed: 'error',
} as const;

/** These answer 200 to a message that they refuse. */
const REFUSE_WITH_200: (WebhookFormat | undefined)[] = ['feishu', 'dingtalk', 'wecom'];

type ShownMessage = Message & Wording & { destination: ShownDestination | undefined };

function outcomeOf({ state, failure, reached, deliveredAt, destination }: ShownMessage): keyof typeof TONES {
  if (state === 'sent') return !deliveredAt && REFUSE_WITH_200.includes(destination?.format) ? 'unconfirmed' : 'sent';
  if (reached.length) return 'partly';
  return state === 'pending' && failure ? 'retrying' : state;
}

function HistoryRow({ message }: { message: ShownMessage }): ReactNode {
  const t = useTranslations('alerts.history');
  const format = useFormat();
  const { title, body, destination, state, createdAt, failure, nextAttemptAt } = message;
  const outcome = outcomeOf(message);
  return (
    <li className="flex items-start justify-between gap-3 border-t py-3 last:pb-0">
      <div className="grid min-w-0 gap-1 wrap-anywhere">
        <details>
          <summary className="cursor-pointer font-medium">{title}</summary>
          <p className="my-2 max-w-3xl leading-relaxed whitespace-pre-line">{body}</p>
        </details>
        <div className="grid gap-1 text-[13px] text-muted">
          <p>{t('meta', { time: format.time(createdAt), destination: destination?.name ?? '' })}</p>
          {failure && (
            <div className="text-bad">
              <FailureText failure={failure} />
            </div>
          )}
          {failure && state === 'pending' && <p>{t('retry', { time: format.time(nextAttemptAt) })}</p>}
          {outcome === 'unconfirmed' && <p>{t('unconfirmedHint')}</p>}
        </div>
      </div>
      <Badge tone={TONES[outcome]}>{t(outcome)}</Badge>
    </li>
  );
}

export function MessageHistory({ messages }: { messages: ShownMessage[] }): ReactNode {
  const t = useTranslations('alerts.history');
  return (
    <Card title={t('title')} description={t('description')}>
      {!messages.length && <p className="text-muted">{t('empty')}</p>}
      <ul className="empty:hidden">
        {messages.map((message) => (
          <HistoryRow key={message.id} message={message} />
        ))}
      </ul>
    </Card>
  );
}
