'use client';
import { useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { Button, ButtonLink } from '@/components/ui/button';
import { TextField } from '@/components/ui/fields';
import { Form } from '@/components/ui/form';
import { Notice } from '@/components/ui/notice';
import { TimeZoneField } from '@/components/ui/time-zone-field';
import { useApi } from '@/components/ui/use-api';
import { paths } from '@/lib/paths';
import { DomainField, type OtherSite } from './domain-field';
import { PresetChoice } from './preset-choice';

export function NewSiteForm({ others }: { others: OtherSite[] }): ReactNode {
  const t = useTranslations('siteSettings');
  const ui = useTranslations('ui');
  const api = useApi();
  const [domain, setDomain] = useState('');

  async function submit(form: FormData): Promise<void> {
    const body = Object.fromEntries(form);
    await api.call<{ id: string }>('POST', '/sites', body, { goTo: ({ id }) => paths.site(id, 'install') });
  }

  return (
    <Form onSubmit={submit} className="grid gap-6">
      <DomainField value={domain} onChange={setDomain} others={others} />
      <TextField name="name" label={t('fields.name.label')} hint={t('fields.name.hint')} autoComplete="off" />
      <TimeZoneField hint={t('fields.timeZoneHint')} />
      <PresetChoice />
      <Notice tone="error">{api.error}</Notice>
      <div className="flex gap-2">
        <Button type="submit" variant="primary" pending={api.pending || api.done}>
          {t('add.submit')}
        </Button>
        <ButtonLink href={paths.home} variant="ghost">
          {ui('cancel')}
        </ButtonLink>
      </div>
    </Form>
  );
}
