'use client';
import { Plus } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import type { NamedResource } from '@/lib/accounts/resources';
import { AddForm } from './add-form';
import { SigningSecret } from './signing-secret';
import { useAdding } from './use-adding';

export function NewDestination({ resources, isFirst }: { resources: NamedResource[]; isFirst: boolean }): ReactNode {
  const t = useTranslations('alerts.page');
  const { isOpen, secret, open, close } = useAdding(isFirst);

  if (isOpen) {
    return (
      <Card title={t('add')} description={isFirst && t('addHint')}>
        <AddForm resources={resources} onAdded={close} onCancel={isFirst ? undefined : () => close()} />
      </Card>
    );
  }
  return (
    <>
      {secret && <SigningSecret secret={secret} />}
      <Button variant="primary" className="self-start" onClick={open}>
        <Plus />
        {t('add')}
      </Button>
    </>
  );
}
