import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { TextField } from '@/components/ui/fields';
import { MAX_PASSWORD_LENGTH, MIN_PASSWORD_LENGTH } from '@/lib/accounts/password-limits';

interface PasswordFieldProps {
  name: string;
  label: string;
}

export function PasswordField(props: PasswordFieldProps): ReactNode {
  return (
    <TextField {...props} type="password" autoComplete="current-password" maxLength={MAX_PASSWORD_LENGTH} required />
  );
}

export function NewPasswordField(props: PasswordFieldProps): ReactNode {
  const t = useTranslations('accounts.fields');
  return (
    <TextField
      {...props}
      type="password"
      autoComplete="new-password"
      hint={t('passwordHint', { min: MIN_PASSWORD_LENGTH })}
      minLength={MIN_PASSWORD_LENGTH}
      maxLength={MAX_PASSWORD_LENGTH}
      required
    />
  );
}
