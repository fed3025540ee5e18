'use client';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { code } from '@/components/i18n/rich-text';
import { Card } from '@/components/ui/card';
import { DraftForm } from '@/components/ui/draft-form';
import { TextField } from '@/components/ui/fields';
import { useDraft } from '@/components/ui/use-draft';
import type { Bot } from '@/lib/bots/model/bot';

export function UsernameCard({ bot }: { bot: Pick<Bot, 'id' | 'username'> }): ReactNode {
  const t = useTranslations('bots.install.username');
  const draft = useDraft(bot, `/bots/${bot.id}`, { wording: { 'field:username': t('rule') } });
  const { username } = draft.values;
  return (
    <Card title={t('title')} description={t.rich('text', { code })}>
      <DraftForm draft={draft} className="grid max-w-md gap-4">
        <TextField
          name="username"
          label={t('label')}
          hint={username ? undefined : t('missing')}
          placeholder="@my_bot"
          value={username ?? ''}
          onChange={({ target }) => draft.edit({ username: target.value.trim() || null })}
          autoCapitalize="off"
          spellCheck={false}
        />
      </DraftForm>
    </Card>
  );
}
