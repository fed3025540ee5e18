import { useTranslations } from 'next-intl';
import { useApi, type Api } from '@/components/ui/use-api';

const CODES = ['wrong_password', 'too_many_attempts', 'link_expired', 'email_taken'] as const;

export function useAccountApi(): Api {
  const t = useTranslations('accounts.errors');
  return useApi(Object.fromEntries(CODES.map((code) => [code, t(code)])));
}
