'use client';
import { useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { CodeBlock } from '@/components/ui/code-block';
import { TextField } from '@/components/ui/fields';
import { Notice } from '@/components/ui/notice';
import { useDraft } from '@/components/ui/use-draft';
import type { Bot } from '@/lib/bots/model/bot';
import { channelOf } from '@/sdk/src/channel-rules';

const USERNAME = /^[A-Za-z]\w{3,31}$/;
const PAYLOAD = /^[\w-]{1,64}$/;

/** Makes a t.me link, says which channel it will count as, and adds the rule where it would count as none. */
export function LinkBuilder({ bot }: { bot: Pick<Bot, 'id' | 'username' | 'channelRules' | 'telegramId'> }): ReactNode {
  const t = useTranslations('bots.channels.link');
  const tApp = useTranslations('miniApp.link');
  const hasApp = bot.telegramId !== null;
  const { values, saveAtOnce, api } = useDraft(bot, `/bots/${bot.id}`);
  const [unsavedName, setUnsavedName] = useState<string>();
  const typedName = unsavedName ?? values.username ?? '';
  const [payload, setPayload] = useState('');
  const username = typedName.trim().replace(/^(@|(https?:\/\/)?t\.me\/)/, '');
  const isNamed = USERNAME.test(username);
  const isPayload = PAYLOAD.test(payload);
  const channel = channelOf(payload, bot.channelRules);

  function rememberName(): void {
    if (unsavedName === undefined || !isNamed) return;
    void saveAtOnce({ username });
    setUnsavedName(undefined);
  }

  function addRule(): void {
    void saveAtOnce({ channelRules: [...values.channelRules, { match: 'exact', payload }] });
  }

  return (
    <Card title={t('title')} description={t('text')}>
      <div className="grid gap-4 sm:grid-cols-2">
        <TextField
          label={t('username')}
          hint={t('usernameHint')}
          placeholder="@my_bot"
          value={typedName}
          onChange={({ target }) => setUnsavedName(target.value)}
          onBlur={rememberName}
          autoCapitalize="off"
          spellCheck={false}
        />
        <TextField
          label={t('payload')}
          hint={t('payloadHint')}
          placeholder="newsletter"
          value={payload}
          onChange={({ target }) => setPayload(target.value.trim())}
          aria-invalid={payload !== '' && !isPayload}
          autoCapitalize="off"
          spellCheck={false}
        />
      </div>
      {payload !== '' && !isPayload && <Notice tone="error">{t('badPayload')}</Notice>}
      {isPayload && !isNamed && <Notice>{t('needsUsername')}</Notice>}
      {isPayload && isNamed && (
        <>
          <CodeBlock label={hasApp && tApp('bot')} code={`https://t.me/${username}?start=${payload}`} />
          {hasApp && <CodeBlock label={tApp('app')} code={`https://t.me/${username}?startapp=${payload}`} />}
          {channel ? (
            <Notice tone="success">{t('countsAs', { channel })}</Notice>
          ) : (
            <Notice tone="warning">
              <p>{t('noRule')}</p>
              <Button
                size="small"
                className="mt-2"
                pending={Boolean(channelOf(payload, values.channelRules))}
                onClick={addRule}
              >
                {t('addRule')}
              </Button>
            </Notice>
          )}
        </>
      )}
      <Notice tone="error">{api.error}</Notice>
    </Card>
  );
}
