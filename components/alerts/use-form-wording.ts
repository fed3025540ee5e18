import { useTranslations } from 'next-intl';
import type { Wording } from '@/components/ui/use-failure-text';

const FIELDS = ['botToken', 'chatId', 'threadId', 'apiUrl', 'url', 'host', 'from', 'to'] as const;

/** The errors of a destination's form. A field has the same rule in a whole target as when it changes alone. */
export function useFormWording(): Wording {
  const t = useTranslations('alerts.destination.errors');
  const failures = useTranslations('alerts.failure.causes');
  return {
    ...Object.fromEntries(FIELDS.flatMap((name) => [name, `target.${name}`].map((path) => [`field:${path}`, t(name)]))),
    'field:target': t('userAndPassword'),
    'field:resources': t('resources'),
    invalid_request({ cause, limit = 0 }) {
      if (cause === 'too_many') return t('tooMany', { limit });
      if (cause === 'user_and_password') return t('userAndPassword');
      return cause === 'credentials_unreadable' ? failures(cause) : undefined;
    },
  };
}
