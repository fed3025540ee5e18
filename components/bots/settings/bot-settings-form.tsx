'use client';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Card } from '@/components/ui/card';
import { TextField } from '@/components/ui/fields';
import { Form } from '@/components/ui/form';
import { SaveRow } from '@/components/ui/save-row';
import { TimeZoneField } from '@/components/ui/time-zone-field';
import { useApi } from '@/components/ui/use-api';
import type { Bot } from '@/lib/bots/model/bot';
import { RETENTION_DAYS, RETENTION_MONTHS } from '@/lib/bots/model/retention-limits';

export function BotSettingsForm({ bot, hasData }: { bot: Bot; hasData: boolean }): ReactNode {
  const t = useTranslations('bots.settings');
  const api = useApi({ time_zone_locked: t('timeZoneLocked') });

  async function save(form: FormData): Promise<void> {
    const commands = String(form.get('commands')).match(/[^\s,，/]+/g) ?? [];
    const changes = {
      timeZone: form.get('timeZone') ?? undefined,
      retentionDays: Number(form.get('retentionDays')),
      retentionMonths: Number(form.get('retentionMonths')),
      commands: commands.map((command) => `/${command}`),
    };
    const shortens = changes.retentionDays < bot.retentionDays || changes.retentionMonths < bot.retentionMonths;
    if (hasData && shortens && !confirm(t('shortenQuestion'))) return;
    await api.call('PATCH', `/bots/${bot.id}`, changes);
  }

  return (
    <Card title={t('counting')} description={t('countingText')}>
      <Form onSubmit={save} onChange={api.reset} className="grid gap-5 sm:grid-cols-2">
        <TextField
          name="retentionDays"
          type="number"
          label={t('retentionDays')}
          hint={t('retentionDaysHint')}
          defaultValue={bot.retentionDays}
          {...RETENTION_DAYS}
          required
        />
        <TextField
          name="retentionMonths"
          type="number"
          label={t('retentionMonths')}
          hint={t('retentionMonthsHint')}
          defaultValue={bot.retentionMonths}
          {...RETENTION_MONTHS}
          required
        />
        <TimeZoneField
          defaultValue={bot.timeZone}
          disabled={hasData}
          hint={t(hasData ? 'timeZoneLocked' : 'timeZoneHint')}
        />
        <TextField
          name="commands"
          label={t('commands')}
          hint={t('commandsHint')}
          placeholder="/start /help"
          defaultValue={bot.commands.join(' ')}
          autoCapitalize="off"
          spellCheck={false}
        />
        <SaveRow api={api} className="sm:col-span-2" />
      </Form>
    </Card>
  );
}
