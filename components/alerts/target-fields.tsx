import { useTranslations } from 'next-intl';
import type { ComponentProps, ReactNode } from 'react';
import { SelectField, TextField } from '@/components/ui/fields';
import { ListField, NumberField } from '@/components/ui/parsed-fields';
import {
  CHAT_SERVICES,
  SMTP_SECURITY,
  TARGET_KINDS,
  TELEGRAM_API,
  type Target,
  type WebhookFormat,
} from '@/lib/alerts/channels/channel';
import { DEFAULT_PORT, type TargetInput, type TextName } from './target-input';

interface TargetFieldsProps {
  value: TargetInput;
  onChange(changes: Partial<TargetInput>): void;
  /** Of a stored target: where it connects is not shown, and a secret that is left empty stays as it is. */
  isStored?: boolean;
}

/** Keeps password managers from filling in the dashboard's own password. */
const SECRET = { type: 'password', autoComplete: 'new-password' };

function bind(name: TextName, { value, onChange }: TargetFieldsProps): ComponentProps<'input'> {
  return { name, value: value[name] ?? '', onChange: ({ target }) => onChange({ [name]: target.value }) };
}

function TelegramFields(props: TargetFieldsProps): ReactNode {
  const t = useTranslations('alerts.destination');
  const { value, onChange, isStored } = props;
  return (
    <>
      <TextField
        {...bind('botToken', props)}
        label={t('botToken')}
        hint={t(isStored ? 'keptIfEmpty' : 'botTokenHint')}
        required={!isStored}
        {...SECRET}
      />
      <TextField {...bind('chatId', props)} label={t('chatId')} hint={t('chatIdHint')} required />
      <TextField
        name="threadId"
        label={t('threadId')}
        hint={t('threadIdHint')}
        type="number"
        min={1}
        value={value.threadId ?? ''}
        onChange={({ target }) => onChange({ threadId: target.value ? Number(target.value) : null })}
      />
      {!isStored && (
        <TextField
          {...bind('apiUrl', props)}
          label={t('apiUrl')}
          hint={t('apiUrlHint')}
          type="url"
          placeholder={TELEGRAM_API}
        />
      )}
    </>
  );
}

function WebhookFields(props: TargetFieldsProps): ReactNode {
  const t = useTranslations('alerts.destination');
  const services = useTranslations('alerts.failure.services');
  const { value, onChange, isStored } = props;
  return (
    <>
      {!isStored && <TextField {...bind('url', props)} label={t('url')} hint={t('urlHint')} type="url" required />}
      <SelectField
        name="format"
        label={t('format')}
        value={value.format ?? ''}
        onChange={({ target }) => onChange({ format: (target.value as WebhookFormat | '') || undefined })}
      >
        {!isStored && <option value="">{t('formatByUrl')}</option>}
        <option value="footfall">{t('ownFormat')}</option>
        {CHAT_SERVICES.map((service) => (
          <option key={service} value={service}>
            {services(service)}
          </option>
        ))}
      </SelectField>
      {[undefined, 'feishu', 'dingtalk'].includes(value.format) && (
        <TextField
          {...bind('signingSecret', props)}
          label={t('signingSecret')}
          hint={t(isStored ? 'keptIfEmpty' : 'signingSecretHint')}
          {...SECRET}
        />
      )}
    </>
  );
}

function MailFields(props: TargetFieldsProps): ReactNode {
  const t = useTranslations('alerts.destination');
  const { value, onChange, isStored } = props;
  const kept = isStored && t('keptIfEmpty');
  return (
    <>
      {!isStored && (
        <>
          <TextField {...bind('host', props)} label={t('host')} placeholder="smtp.example.com" required />
          <SelectField
            name="security"
            label={t('security')}
            value={value.security ?? 'starttls'}
            onChange={({ target }) => onChange({ security: target.value })}
          >
            {SMTP_SECURITY.map((each) => (
              <option key={each} value={each}>
                {t(`securities.${each}`)}
              </option>
            ))}
          </SelectField>
          <NumberField
            name="port"
            label={t('port')}
            min={1}
            max={65_535}
            value={value.port ?? DEFAULT_PORT}
            onChange={(port) => onChange({ port })}
          />
        </>
      )}
      <TextField {...bind('user', props)} label={t('user')} hint={kept} />
      <TextField {...bind('password', props)} label={t('password')} hint={kept} {...SECRET} />
      <TextField {...bind('from', props)} label={t('from')} type="email" required />
      <ListField
        name="to"
        label={t('to')}
        hint={t('toHint')}
        inputMode="email"
        value={value.to ?? []}
        onChange={(to) => onChange({ to })}
        required
      />
    </>
  );
}

const FIELDS_OF = { telegram: TelegramFields, webhook: WebhookFields, smtp: MailFields };

export function TargetFields(props: TargetFieldsProps): ReactNode {
  const t = useTranslations('alerts.destination');
  const { value, onChange, isStored } = props;
  const Fields = FIELDS_OF[value.kind];
  return (
    <div className="grid gap-4 sm:grid-cols-2">
      {!isStored && (
        <SelectField
          name="kind"
          label={t('kind')}
          value={value.kind}
          onChange={({ target }) => onChange({ kind: target.value as Target['kind'] })}
        >
          {TARGET_KINDS.map((each) => (
            <option key={each} value={each}>
              {t(each === 'webhook' ? 'webhookOrChat' : `kinds.${each}`)}
            </option>
          ))}
        </SelectField>
      )}
      <Fields {...props} />
    </div>
  );
}
