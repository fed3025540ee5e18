'use client';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Card } from '@/components/ui/card';
import { DraftForm } from '@/components/ui/draft-form';
import { Switch } from '@/components/ui/fields';
import { ListField, NumberField } from '@/components/ui/parsed-fields';
import { TimeZoneField } from '@/components/ui/time-zone-field';
import { useDraft } from '@/components/ui/use-draft';
import type { Bot } from '@/lib/bots/model/bot';
import { RETENTION_DAYS, RETENTION_MONTHS } from '@/lib/bots/model/retention-limits';

function commandsIn(text: string): string[] {
  return (text.match(/[^\s,，、/]+/g) ?? []).map((command) => `/${command}`);
}

export function BotSettingsForm({ bot, hasData }: { bot: Bot; hasData: boolean }): ReactNode {
  const t = useTranslations('bots.settings');
  const lifetime = useTranslations('lifetime.setting');
  const draft = useDraft(bot, `/bots/${bot.id}`, { wording: { time_zone_locked: t('timeZoneLocked') } });
  const { values, edit } = draft;

  async function save(): Promise<void> {
    if (bot.keepLifetime && !values.keepLifetime && !confirm(lifetime('endQuestion'))) return;
    const shortens = values.retentionDays < bot.retentionDays || values.retentionMonths < bot.retentionMonths;
    if (!hasData || !shortens || confirm(t('shortenQuestion'))) await draft.save();
  }

  return (
    <Card title={t('counting')} description={t('countingText')}>
      <DraftForm draft={draft} onSubmit={save} className="grid gap-5 sm:grid-cols-2">
        <NumberField
          name="retentionDays"
          label={t('retentionDays')}
          hint={t('retentionDaysHint')}
          value={values.retentionDays}
          onChange={(retentionDays) => edit({ retentionDays })}
          {...RETENTION_DAYS}
        />
        <NumberField
          name="retentionMonths"
          label={t('retentionMonths')}
          hint={t('retentionMonthsHint')}
          value={values.retentionMonths}
          onChange={(retentionMonths) => edit({ retentionMonths })}
          {...RETENTION_MONTHS}
        />
        <TimeZoneField
          value={values.timeZone}
          onChange={(timeZone) => edit({ timeZone })}
          disabled={hasData}
          hint={t(hasData ? 'timeZoneLocked' : 'timeZoneHint')}
        />
        <ListField
          name="commands"
          label={t('commands')}
          hint={t('commandsHint')}
          placeholder="/start /help"
          value={values.commands}
          onChange={(commands) => edit({ commands })}
          parse={commandsIn}
          write={(commands) => commands.join(' ')}
        />
        <Switch
          name="keepLifetime"
          className="sm:col-span-2"
          label={lifetime('label')}
          hint={lifetime('hint')}
          checked={values.keepLifetime}
          onChange={(event) => edit({ keepLifetime: event.target.checked })}
        />
        <Switch
          name="measureAudience"
          className="sm:col-span-2"
          label={t('measureAudience')}
          hint={t('measureAudienceHint')}
          checked={values.measureAudience}
          onChange={(event) => edit({ measureAudience: event.target.checked })}
        />
      </DraftForm>
    </Card>
  );
}
