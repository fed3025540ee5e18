'use client';
import { ArrowUp, Plus, Trash2 } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { code } from '@/components/i18n/rich-text';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { DraftForm } from '@/components/ui/draft-form';
import { SelectField, TextField } from '@/components/ui/fields';
import { useDraft } from '@/components/ui/use-draft';
import type { ChannelRule } from '@/lib/bots/model/bot';

function trimmed(rule: ChannelRule): ChannelRule {
  return { ...rule, channel: rule.channel?.trim() || undefined };
}

export function ChannelRules({ botId, saved }: { botId: string; saved: ChannelRule[] }): ReactNode {
  const t = useTranslations('bots.channels.rules');
  const draft = useDraft({ channelRules: saved }, `/bots/${botId}`, {
    toBody: ({ channelRules }) => ({ channelRules: channelRules?.map(trimmed) }),
  });
  const rules = draft.values.channelRules;
  const setRules = (channelRules: ChannelRule[]): void => draft.edit({ channelRules });
  const edit = (index: number, changes: Partial<ChannelRule>): void =>
    setRules(rules.map((rule, at) => (at === index ? { ...rule, ...changes } : rule)));

  const addButton = (
    <Button onClick={() => setRules([...rules, { match: 'exact', payload: '' }])}>
      <Plus />
      {t('add')}
    </Button>
  );
  return (
    <Card title={t('title')} description={t.rich('text', { code })}>
      <DraftForm draft={draft} buttons={addButton} className="grid gap-4">
        {rules.length === 0 && <p className="rounded-xl bg-sunken p-4 text-muted">{t('none')}</p>}
        {rules.map((rule, index) => (
          <fieldset
            key={index}
            aria-label={t('rule', { number: index + 1 })}
            className="grid min-w-0 grid-cols-2 items-end gap-3 border-b pb-4 sm:grid-cols-[10rem_1fr_1fr_auto]"
          >
            <SelectField
              label={t('match')}
              value={rule.match}
              onChange={({ target }) => edit(index, { match: target.value as ChannelRule['match'] })}
            >
              <option value="exact">{t('exact')}</option>
              <option value="prefix">{t('prefix')}</option>
            </SelectField>
            <TextField
              name="payload"
              label={t('payload')}
              title={t('payloadRule')}
              value={rule.payload}
              onChange={({ target }) => edit(index, { payload: target.value })}
              pattern="[A-Za-z0-9_\-]{1,64}"
              required
              autoCapitalize="off"
              spellCheck={false}
            />
            <TextField
              name="channel"
              label={t('channel')}
              placeholder={rule.match === 'exact' ? rule.payload : t('whatFollows')}
              value={rule.channel ?? ''}
              onChange={({ target }) => edit(index, { channel: target.value || undefined })}
              maxLength={64}
            />
            <div className="flex justify-end gap-1 pb-0.5">
              <Button
                variant="ghost"
                size="icon"
                aria-label={t('moveUp')}
                title={t('moveUp')}
                disabled={index === 0}
                onClick={() => setRules(rules.toSpliced(index, 1).toSpliced(index - 1, 0, rule))}
              >
                <ArrowUp />
              </Button>
              <Button
                variant="ghost"
                size="icon"
                aria-label={t('remove')}
                title={t('remove')}
                onClick={() => setRules(rules.toSpliced(index, 1))}
              >
                <Trash2 />
              </Button>
            </div>
            {rule.match === 'prefix' && !rule.channel && (
              <p className="col-span-full text-[13px] leading-relaxed text-warn">{t('openPrefix')}</p>
            )}
          </fieldset>
        ))}
      </DraftForm>
    </Card>
  );
}
