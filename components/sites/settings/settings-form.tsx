'use client';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { DraftForm } from '@/components/ui/draft-form';
import { TextField } from '@/components/ui/fields';
import { ListField } from '@/components/ui/parsed-fields';
import { TimeZoneField } from '@/components/ui/time-zone-field';
import { useDraft } from '@/components/ui/use-draft';
import type { Site } from '@/lib/sites/model/site';
import { DomainField, type OtherSite } from './domain-field';

const LISTS = ['aliases', 'keepParams'] as const;

interface SettingsFormProps {
  site: Site;
  hasData: boolean;
  others: OtherSite[];
  /** The site's hosts as people write them, by their stored form: `例子.中国` is stored as Punycode. */
  readableHosts: [stored: string, readable: string][];
}

export function SettingsForm({ site, hasData, others, readableHosts }: SettingsFormProps): ReactNode {
  const t = useTranslations('siteSettings.fields');
  const draft = useDraft(site, `/sites/${site.id}`);
  const { values, edit } = draft;
  const readable = (host: string): string => new Map(readableHosts).get(host) ?? host;
  // The warning asks for a name, so it has done its job once the site has one.
  const isToldApart = site.name !== null && values.domain === site.domain;

  return (
    <DraftForm draft={draft} className="grid gap-6">
      <div className="grid gap-x-12 gap-y-6 md:grid-cols-2">
        <DomainField
          value={readable(values.domain)}
          onChange={(domain) => edit({ domain })}
          others={isToldApart ? [] : others}
        />
        <TextField
          name="name"
          label={t('name.label')}
          hint={t('name.hint')}
          value={values.name ?? ''}
          onChange={({ target }) => edit({ name: target.value || null })}
        />
        {LISTS.map((name) => (
          <ListField
            key={name}
            name={name}
            label={t(`${name}.label`)}
            hint={t(`${name}.hint`)}
            value={values[name]}
            onChange={(list) => edit({ [name]: list })}
            write={(list) => list.map(readable).join(', ')}
          />
        ))}
        <TimeZoneField
          value={values.timeZone}
          onChange={(timeZone) => edit({ timeZone })}
          disabled={hasData}
          hint={t(hasData ? 'timeZoneLocked' : 'timeZoneHint')}
        />
      </div>
    </DraftForm>
  );
}
