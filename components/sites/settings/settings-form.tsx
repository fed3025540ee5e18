'use client';
import { useTranslations } from 'next-intl';

import type { FormEvent, ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Switch, TextField } from '@/components/ui/fields';
import { Notice } from '@/components/ui/notice';
import { TimeZoneField } from '@/components/ui/time-zone-field';
import { useApi } from '@/components/ui/use-api';
import type { Site } from '@/lib/web/sites/site';
import { DomainField } from './domain-field';

const LISTS = ['aliases', 'keepParams'] as const;
const SWITCHES = ['publicCounts', 'learnPaths', 'sendDetail', 'honourDoNotTrack'] as const;

function readSettings(form: FormData): object {
  const list = (name: string): string[] =>
    String(form.get(name))
      .split(/[\s,，、]+/)
      .filter(Boolean);
  return {
    domain: form.get('domain'),
    // Absent once it is locked.
    timeZone: form.get('timeZone') ?? undefined,

    ...Object.fromEntries(LISTS.map((name) => [name, list(name)])),
    ...Object.fromEntries(SWITCHES.map((name) => [name, form.has(name)])),
  };
}

export function SettingsForm({ site, hasData }: { site: Site; hasData: boolean }): ReactNode {
  const t = useTranslations('siteSettings.fields');
  const ui = useTranslations('ui');
  const api = useApi();

  async function submit(event: FormEvent<HTMLFormElement>): Promise<void> {
    event.preventDefault();
    await api.call('PATCH', `/sites/${site.id}`, readSettings(new FormData(event.currentTarget)));
  }

  return (
    <form onSubmit={submit} onChange={api.reset} className="grid gap-6">
      <div className="grid gap-x-12 gap-y-6 md:grid-cols-2">
        {/* The keys show a value as the server wrote it, once it is saved. */}
        <DomainField key={site.domain} defaultValue={site.domain} />
        <TimeZoneField
          defaultValue={site.timeZone}
          disabled={hasData}
          hint={t(hasData ? 'timeZoneLocked' : 'timeZoneHint')}
        />
        {LISTS.map((name) => (
          <TextField
            key={`${name} ${site[name]}`}
            name={name}
            label={t(`${name}.label`)}
            hint={t(`${name}.hint`)}
            defaultValue={site[name].join(', ')}
            autoCapitalize="off"
            spellCheck={false}
          />
        ))}
      </div>
      <div className="grid gap-x-12 gap-y-6 border-t pt-6 md:grid-cols-2">
        {SWITCHES.map((name) => (
          <Switch
            key={name}
            name={name}
            label={t(`${name}.label`)}
            hint={t(`${name}.hint`)}
            defaultChecked={site[name]}
          />
        ))}
      </div>
      <Notice tone="error">{api.error}</Notice>
      <div className="flex items-center gap-3">
        <Button type="submit" variant="primary" pending={api.pending}>
          {ui('save')}
        </Button>
        <p role="status" className="text-good">
          {api.done && ui('saved')}
        </p>
      </div>
    </form>
  );
}
