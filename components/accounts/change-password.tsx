'use client';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { ApiForm } from '@/components/ui/api-form';
import { Card } from '@/components/ui/card';
import { Notice } from '@/components/ui/notice';
import { NewPasswordField, PasswordField } from './password-fields';
import { useAccountApi } from './use-account-api';

export function ChangePassword(): ReactNode {
  const t = useTranslations('accounts.password');
  const api = useAccountApi();
  const change = async (fields: FormData): Promise<boolean> =>
    Boolean(await api.call('PUT', '/account/password', Object.fromEntries(fields)));
  return (
    <Card title={t('title')}>
      <ApiForm api={api} submitLabel={t('submit')} onSubmit={change}>
        <PasswordField name="currentPassword" label={t('current')} />
        <NewPasswordField name="newPassword" label={t('new')} />
        <Notice tone="success">{api.done && t('changed')}</Notice>
      </ApiForm>
    </Card>
  );
}
