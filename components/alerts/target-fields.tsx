'use client';
import { useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { SelectField, TextField } from '@/components/ui/fields';
import { SMTP_SECURITY, TARGET_KINDS, TELEGRAM_API, type Target } from '@/lib/alerts/channels/channel';

/** The API's `target` from a form that holds `TargetFields`. Empty fields are left to their defaults. */
export function readTarget(form: FormData): object {
  const text = (name: string): string | undefined => String(form.get(name) ?? '').trim() || undefined;
  const kind = text('kind');
  if (kind === 'telegram') return { kind, botToken: text('botToken'), chatId: text('chatId'), apiUrl: text('apiUrl') };
  if (kind === 'webhook') return { kind, url: text('url') };
  return {
    kind,
    host: text('host'),
    port: Number(text('port')),
    security: text('security'),
    user: text('user'),
    password: form.get('password') || undefined,
    from: text('from'),
    to: text('to')?.split(/\s*,\s*/),
  };
}

/** Keeps password managers from filling in the dashboard's own password. */
const SECRET = { type: 'password', autoComplete: 'new-password' };

export function TargetFields({ initialKind = 'telegram' }: { initialKind?: Target['kind'] }): ReactNode {
  const t = useTranslations('alerts.destination');
  const [kind, setKind] = useState(initialKind);
  return (
    <div className="grid gap-4 sm:grid-cols-2">
      <SelectField
        name="kind"
        label={t('kind')}
        value={kind}
        onChange={(event) => setKind(event.target.value as Target['kind'])}
      >
        {TARGET_KINDS.map((each) => (
          <option key={each} value={each}>
            {t(`kinds.${each}`)}
          </option>
        ))}
      </SelectField>
      {kind === 'telegram' && (
        <>
          <TextField name="botToken" label={t('botToken')} hint={t('botTokenHint')} required {...SECRET} />
          <TextField name="chatId" label={t('chatId')} hint={t('chatIdHint')} required autoComplete="off" />
          <TextField name="apiUrl" label={t('apiUrl')} hint={t('apiUrlHint')} type="url" placeholder={TELEGRAM_API} />
        </>
      )}
      {kind === 'webhook' && (
        <TextField name="url" label={t('url')} hint={t('urlHint')} type="url" required autoComplete="off" />
      )}
      {kind === 'smtp' && (
        <>
          <TextField name="host" label={t('host')} placeholder="smtp.example.com" required />
          <SelectField name="security" label={t('security')}>
            {SMTP_SECURITY.map((each) => (
              <option key={each} value={each}>
                {t(`securities.${each}`)}
              </option>
            ))}
          </SelectField>
          <TextField name="port" label={t('port')} type="number" min={1} max={65_535} defaultValue={587} required />
          <TextField name="user" label={t('user')} autoComplete="off" />
          <TextField name="password" label={t('password')} {...SECRET} />
          <TextField name="from" label={t('from')} type="email" required />
          <TextField name="to" label={t('to')} hint={t('toHint')} type="email" multiple required />
        </>
      )}
    </div>
  );
}
