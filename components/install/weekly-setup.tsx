'use client';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { AddForm } from '@/components/alerts/add-form';
import { SigningSecret } from '@/components/alerts/signing-secret';
import { useAdding } from '@/components/alerts/use-adding';
import { Button, ButtonLink } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import type { NamedResource } from '@/lib/accounts/resources';
import type { Resource } from '@/lib/common/resource';
import { paths } from '@/lib/paths';

interface WeeklySetupProps {
  resource: Resource;
  resources: NamedResource[];
  /** The names of the destinations that get this summary already. */
  sentTo: string[];
}

/** The form of the Alerts page, with the weekly summary of one site or bot ticked. */
export function WeeklySetup({ resource, resources, sentTo }: WeeklySetupProps): ReactNode {
  const t = useTranslations('install.weekly');
  const { isOpen, secret, open, close } = useAdding();

  if (isOpen) {
    return (
      <AddForm
        resources={resources}
        initial={{ topics: ['weekly'], resources: [resource] }}
        onAdded={close}
        onCancel={() => close()}
      />
    );
  }
  const isSetUp = sentTo.length > 0;
  return (
    <>
      {secret && <SigningSecret secret={secret} />}
      <Notice tone="success">{isSetUp && t('sentTo', { names: sentTo.join(' · ') })}</Notice>
      <div className="flex flex-wrap gap-2">
        <Button variant={isSetUp ? 'secondary' : 'primary'} onClick={open}>
          {t(isSetUp ? 'addAnother' : 'setUp')}
        </Button>
        {isSetUp && <ButtonLink href={paths.alerts}>{t('manage')}</ButtonLink>}
      </div>
    </>
  );
}
