'use client';
import { useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { code } from '@/components/i18n/rich-text';
import { Switch, TextField } from '@/components/ui/fields';
import type { ChannelRule } from '@/lib/bots/model/bot';

/** Not `ref_`, which bots use for an inviter's id, and a channel's name is stored. */
const USUAL_PREFIX = 'src_';
const EXAMPLE_CHANNEL = 'spring_ad';
/** Leaves a payload's other 32 characters for the name. */
const MAX_PREFIX_LENGTH = 32;

/** The rules in a form that holds `FirstRule`. */
export function firstRulesIn(form: FormData): ChannelRule[] {
  const payload = form.get('payload');
  return payload ? [{ match: 'prefix', payload: String(payload) }] : [];
}

/** Offered with a new bot, as a start that came before there was a rule never gets its channel. */
export function FirstRule(): ReactNode {
  const t = useTranslations('channels.firstRule');
  const [isOn, setOn] = useState(true);
  const [prefix, setPrefix] = useState(USUAL_PREFIX);
  const link = `t.me/my_bot?start=${prefix}${EXAMPLE_CHANNEL}`;
  return (
    <div className="grid gap-4 border-t pt-5">
      <Switch label={t('label')} hint={t('hint')} checked={isOn} onChange={({ target }) => setOn(target.checked)} />
      {isOn && (
        <TextField
          name="payload"
          label={t('prefix')}
          hint={t.rich('example', { link, channel: EXAMPLE_CHANNEL, code })}
          title={t('prefixRule', { length: MAX_PREFIX_LENGTH })}
          value={prefix}
          onChange={({ target }) => setPrefix(target.value.trim())}
          pattern="[A-Za-z0-9_\-]+"
          maxLength={MAX_PREFIX_LENGTH}
          required
          autoCapitalize="off"
          spellCheck={false}
        />
      )}
    </div>
  );
}
