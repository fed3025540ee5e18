'use client';
import { useLocale, useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { useFormat } from '@/components/i18n/format';
import { Button, ButtonLink } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { CodeBlock } from '@/components/ui/code-block';
import { TextField } from '@/components/ui/fields';
import { Form } from '@/components/ui/form';
import { Notice } from '@/components/ui/notice';
import { useApi } from '@/components/ui/use-api';
import type { Wording } from '@/components/ui/use-failure-text';
import { paths } from '@/lib/paths';
import type { ImportedArchive } from '@/lib/transfer/archive/imported-archive';
import { FilePicker } from './file-picker';
import { Progress } from './progress';

function Added({ archive: { kind, id, name, key, keepsPseudonyms } }: { archive: ImportedArchive }): ReactNode {
  const t = useTranslations('exporting.archive');
  return (
    <>
      <Notice tone="success" title={t('added', { name })}>
        {t(kind === 'site' ? 'nextForSite' : 'nextForBot')}
      </Notice>
      {keepsPseudonyms === false && <Notice tone="warning">{t('newPseudonyms')}</Notice>}
      {key && <CodeBlock label={t('key')} code={key} />}
      <ButtonLink variant="primary" className="self-start" href={paths.dashboard({ kind, id })}>
        {t('open')}
      </ButtonLink>
    </>
  );
}

const REFUSALS = [
  'not_an_archive',
  'damaged_file',
  'newer_version',
  'file_too_large',
  'body_too_large',
  'import_cancelled',
] as const;
/** The server’s words for these name the line, the table or the version. */
const MORE_EXACT_IN_ENGLISH = ['damaged_file', 'newer_version'];

function useRefusalWording(): Wording {
  const t = useTranslations('exporting.archive.refusals');
  const isEnglish = useLocale() === 'en';
  const reworded = REFUSALS.filter((code) => !isEnglish || !MORE_EXACT_IN_ENGLISH.includes(code));
  return {
    ...Object.fromEntries(reworded.map((code) => [code, t(code)])),
    id_taken: ({ cause, id }) => (cause === 'reserved' ? t('reservedId', { id: String(id) }) : t('id_taken')),
    'field:id': t('badId'),
  };
}

export function ArchiveUpload(): ReactNode {
  const t = useTranslations('exporting.archive');
  const format = useFormat();
  const api = useApi(useRefusalWording());
  const [file, setFile] = useState<File | null>(null);
  const [added, setAdded] = useState<ImportedArchive | null>(null);

  async function send(chosen: File, id?: string): Promise<void> {
    setFile(chosen);
    setAdded(null);
    const query = id ? `?${new URLSearchParams({ id })}` : '';
    setAdded(await api.call<ImportedArchive>('POST', `/archives${query}`, chosen));
  }

  function sendWithId(form: FormData): void {
    if (file) void send(file, String(form.get('id')));
  }

  return (
    <Card>
      <FilePicker label={t('choose')} hint={t('hint')} disabled={api.pending} onPick={send} />
      {api.pending && file && <Progress label={t('uploading', { name: file.name, size: format.bytes(file.size) })} />}
      <Notice tone="error">{api.error}</Notice>
      {api.errorCode === 'id_taken' && (
        <Form onSubmit={sendWithId} className="grid max-w-md gap-3">
          <TextField
            name="id"
            label={t('otherId')}
            hint={t('otherIdHint')}
            required
            pattern="[A-Za-z0-9_\-]{1,64}"
            title={t('refusals.badId')}
          />
          <Button type="submit" variant="primary" className="justify-self-start">
            {t('importAs')}
          </Button>
        </Form>
      )}
      {added && <Added archive={added} />}
    </Card>
  );
}
