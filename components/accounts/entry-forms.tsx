'use client';
/** The forms that let someone in. Each ends with a full page load, so that nothing rendered without the cookie stays. */
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { ApiForm } from '@/components/ui/api-form';
import { TextField } from '@/components/ui/fields';
import { paths } from '@/lib/paths';
import { NewPasswordField, PasswordField } from './password-fields';
import { useAccountApi } from './use-account-api';

interface EntryFormProps {
  path: string;
  token?: string;
  submitLabel: string;
  /** Where to go afterwards; the same page unless given. */
  next?: string;
  children: ReactNode;
}

function EntryForm({ path, token, submitLabel, next, children }: EntryFormProps): ReactNode {
  const api = useAccountApi();
  async function enter(fields: FormData): Promise<void> {
    if (!(await api.call('POST', path, { token, ...Object.fromEntries(fields) }, { refresh: false }))) return;
    // The server never saw the fragment, which a browser carries through a redirect.
    if (next) location.replace(next + location.hash);
    else location.reload();
  }
  return (
    <ApiForm api={api} submitLabel={submitLabel} onSubmit={enter}>
      {children}
    </ApiForm>
  );
}

function EmailField(): ReactNode {
  const t = useTranslations('accounts.fields');
  return <TextField name="email" label={t('email')} type="email" autoComplete="username" maxLength={254} required />;
}

export function SignInForm({ next }: { next: string }): ReactNode {
  const t = useTranslations('accounts');
  return (
    <EntryForm path="/auth/sign-in" submitLabel={t('signIn.submit')} next={next}>
      <EmailField />
      <PasswordField name="password" label={t('fields.password')} />
    </EntryForm>
  );
}

export function JoinForm({ token }: { token: string }): ReactNode {
  const t = useTranslations('accounts');
  return (
    <EntryForm path="/auth/join" token={token} submitLabel={t('join.submit')} next={paths.home}>
      <EmailField />
      <NewPasswordField name="password" label={t('fields.password')} />
    </EntryForm>
  );
}

export function UnlockShareForm({ token }: { token: string }): ReactNode {
  const t = useTranslations('accounts');
  return (
    <EntryForm path="/auth/unlock-share" token={token} submitLabel={t('unlock.submit')}>
      <PasswordField name="password" label={t('fields.password')} />
    </EntryForm>
  );
}
