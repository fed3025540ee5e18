'use client';
import { useTranslations } from 'next-intl';

import type { ReactNode } from 'react';
import { Switch, TextField } from '@/components/ui/fields';
import { Form } from '@/components/ui/form';
import { SaveRow } from '@/components/ui/save-row';
import { TimeZoneField } from '@/components/ui/time-zone-field';
import { useApi } from '@/components/ui/use-api';
import type { Site } from '@/lib/sites/model/site';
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
  const api = useApi();

  async function submit(form: FormData): Promise<void> {
    await api.call('PATCH', `/sites/${site.id}`, readSettings(form));
  }

  return (
    <Form onSubmit={submit} onChange={api.reset} className="grid gap-6">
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
      <SaveRow api={api} />
    </Form>
  );
}
