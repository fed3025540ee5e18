'use client';
import { useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { ApiForm } from '@/components/ui/api-form';
import { TextAreaField, TextField } from '@/components/ui/fields';
import { Notice } from '@/components/ui/notice';
import { Tabs } from '@/components/ui/tabs';
import { useApi } from '@/components/ui/use-api';
import { useFailureText } from '@/components/ui/use-failure-text';
import type { NamingReport } from '@/lib/sites/names/sitemaps';
import { useNamingWording } from './use-naming-wording';

function Outcome({ report }: { report: NamingReport }): ReactNode {
  const t = useTranslations('names.outcome');
  const explain = useFailureText(useNamingWording());
  const { addresses, named, unnamedPages, collisions, skipped, skippedLines, unreadSitemaps } = report;
  return (
    <Notice
      tone={skipped || collisions || unreadSitemaps.length ? 'warning' : 'success'}
      title={t('title', { addresses, named })}
    >
      <p>{t('unnamed', { count: unnamedPages })}</p>
      {collisions > 0 && <p>{t('collisions', { count: collisions })}</p>}
      {skipped > 0 && <p>{t('skipped', { count: skipped })}</p>}
      <ul className="text-muted">
        {skippedLines.map(({ line, text }) => (
          <li key={line}>{t('line', { line, text })}</li>
        ))}
        {unreadSitemaps.map(({ url, ...failure }) => (
          <li key={url}>{t('unread', { url, message: explain(failure) })}</li>
        ))}
      </ul>
    </Notice>
  );
}

interface NamingFormProps {
  path: string;
  submitLabel: string;
  bodyOf(fields: FormData): unknown;
  children: ReactNode;
}

function NamingForm({ path, submitLabel, bodyOf, children }: NamingFormProps): ReactNode {
  const api = useApi(useNamingWording());
  const [report, setReport] = useState<NamingReport | null>(null);
  async function submit(fields: FormData): Promise<void> {
    setReport(null);
    setReport(await api.call<NamingReport>('POST', path, bodyOf(fields)));
  }
  return (
    <>
      <ApiForm api={api} submitLabel={submitLabel} onSubmit={submit}>
        {children}
      </ApiForm>
      {report && <Outcome report={report} />}
    </>
  );
}

export function NamingForms({ siteId, sitemapUrl }: { siteId: string; sitemapUrl: string }): ReactNode {
  const t = useTranslations('names.add');
  const path = `/sites/${siteId}/names`;
  const plain = { required: true, autoCapitalize: 'off', spellCheck: false };
  const forms = {
    fetch: (
      <NamingForm
        path={`${path}/fetch`}
        submitLabel={t('fetch.submit')}
        bodyOf={(fields) => ({ url: fields.get('url') })}
      >
        <TextField name="url" label={t('fetch.label')} hint={t('fetch.hint')} defaultValue={sitemapUrl} {...plain} />
      </NamingForm>
    ),
    upload: (
      <NamingForm path={`${path}/upload`} submitLabel={t('upload.submit')} bodyOf={(fields) => fields.get('file')}>
        <TextField
          name="file"
          type="file"
          label={t('upload.label')}
          hint={t('upload.hint')}
          required
          className="[&_input]:file:mr-3 [&_input]:file:font-medium [&_input]:file:text-accent"
        />
      </NamingForm>
    ),
    paste: (
      <NamingForm
        path={path}
        submitLabel={t('paste.submit')}
        bodyOf={(fields) => ({ addresses: fields.get('addresses') })}
      >
        <TextAreaField
          name="addresses"
          label={t('paste.label')}
          hint={t('paste.hint')}
          rows={5}
          placeholder={'/about\n/posts/hello'}
          {...plain}
        />
      </NamingForm>
    ),
  };
  const tabs = (['fetch', 'upload', 'paste'] as const).map((key) => ({
    key,
    label: t(`${key}.tab`),
    content: forms[key],
  }));
  return <Tabs label={t('title')} tabs={tabs} />;
}
