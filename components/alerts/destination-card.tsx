'use client';
import { Send } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useRouter } from 'next/navigation';
import { useState, useTransition, type ReactNode } from 'react';
import { LANGUAGE_NAMES } from '@/components/i18n/language-names';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { ConfirmButton } from '@/components/ui/confirm-button';
import { Notice } from '@/components/ui/notice';
import { announceChange } from '@/components/ui/other-tabs';
import { useApi } from '@/components/ui/use-api';
import type { ShownDestination } from '@/lib/alerts/destinations';
import type { NamedResource } from '@/lib/accounts/resources';
import { sameResource } from '@/lib/common/resource';
import { DeliveryState } from './delivery-state';
import { EditForm } from './edit-form';
import { SigningSecret } from './signing-secret';

export function DestinationCard({
  destination,
  resources,
}: {
  destination: ShownDestination;
  resources: NamedResource[];
}): ReactNode {
  const t = useTranslations('alerts.destination');
  const services = useTranslations('alerts.failure.services');
  const [isEditing, setIsEditing] = useState(false);
  const [secret, setSecret] = useState<string>();
  const test = useApi();
  const removal = useApi();
  const router = useRouter();
  const [isRefreshing, startRefresh] = useTransition();
  const { id, name, kind, address, locale, topics, format, threadId, attemptedAt, failure } = destination;
  const path = `/alerts/destinations/${id}`;
  // Sites and bots that have been deleted are still in the stored list.
  const existing = destination.resources?.filter((chosen) => resources.some((each) => sameResource(each, chosen)));
  const reach = existing ? t('about', { count: existing.length }) : t('all');
  const summary = [
    format && format !== 'footfall' ? services(format) : t(`kinds.${kind}`),
    address,
    threadId && t('inTopic', { threadId: String(threadId) }),
    LANGUAGE_NAMES[locale],
    reach,
  ];
  const isTesting = test.pending || isRefreshing;

  /** The outcome is stored with the destination, so the page is loaded again after a failure too. */
  async function sendTest(): Promise<void> {
    if (await test.call('POST', `${path}/test`)) return;
    announceChange();
    startRefresh(() => router.refresh());
  }

  const actions = (
    <>
      <Button size="small" pending={isTesting} onClick={sendTest}>
        {!isTesting && <Send />}
        {t('test')}
      </Button>
      <Button size="small" aria-expanded={isEditing} onClick={() => setIsEditing(!isEditing)}>
        {t('edit')}
      </Button>
      <ConfirmButton
        size="small"
        label={t('remove')}
        title={t('removeTitle', { name })}
        onConfirm={() => removal.call('DELETE', path)}
        error={removal.error}
      >
        {t('removeBody')}
      </ConfirmButton>
    </>
  );

  function finishEditing(newSecret?: string): void {
    if (newSecret) setSecret(newSecret);
    setIsEditing(false);
    test.reset();
  }

  return (
    <Card
      title={name}
      description={<span className="mt-1 block wrap-anywhere">{summary.filter(Boolean).join(' · ')}</span>}
      actions={actions}
    >
      <Notice tone="success">{test.done && !failure && t('tested')}</Notice>
      <Notice tone="error">{test.errorCode !== 'not_delivered' && test.error}</Notice>
      <DeliveryState {...{ attemptedAt, failure }} />
      {secret && <SigningSecret secret={secret} />}
      {isEditing ? (
        <EditForm {...{ destination, resources }} onClose={finishEditing} />
      ) : (
        <div className="flex flex-wrap gap-1.5">
          {topics.map((topic) => (
            <Badge key={topic}>{t(`topics.${topic}`)}</Badge>
          ))}
          {!topics.length && <Badge tone="warning">{t('paused')}</Badge>}
        </div>
      )}
    </Card>
  );
}
