'use client';
import { useMessages, useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { useFormat } from '@/components/i18n/format';
import { DateOrderButtons } from '@/components/transfer/date-order-buttons';
import { FilePicker } from '@/components/transfer/file-picker';
import { Progress } from '@/components/transfer/progress';
import { RefusalNotice } from '@/components/transfer/refusal-notice';
import { Card } from '@/components/ui/card';
import { CodeBlock } from '@/components/ui/code-block';
import { Notice } from '@/components/ui/notice';
import { useApi } from '@/components/ui/use-api';
import { useTellIfLeft } from '@/components/ui/use-tell-if-left';
import type { Bot } from '@/lib/bots/model/bot';
import type { BotImport } from '@/lib/bots/model/imports';
import type { DateOrder } from '@/lib/transfer/import/date-text';
import { MAX_USERS_UPLOAD_BYTES } from '@/lib/transfer/limits';
import { UserImport } from './user-import';

// eslint-disable-next-line no-restricted-syntax -- An example for the owner's own database, which never runs here.
const QUERY = 'SELECT telegram_id AS user_id, created_at AS first_seen, last_seen, source AS channel FROM users';
const COMMANDS = {
  PostgreSQL: `psql --csv -d bot -c "${QUERY}" > users.csv`,
  SQLite: `sqlite3 -header -csv bot.db "${QUERY}" > users.csv`,
  MySQL: `mysql --batch bot -e "${QUERY}" > users.tsv`,
};

function SampleQueries(): ReactNode {
  const t = useTranslations('lifetime.import');
  return (
    <details>
      <summary className="w-fit cursor-pointer font-medium">{t('how')}</summary>
      <div className="mt-3 grid gap-3">
        <p className="max-w-3xl leading-relaxed text-muted">{t('columns')}</p>
        {Object.entries(COMMANDS).map(([database, command]) => (
          <CodeBlock key={database} label={database} code={command} />
        ))}
      </div>
    </details>
  );
}

export function ImportUsersCard({ bot, imports }: { bot: Bot; imports: BotImport[] }): ReactNode {
  const t = useTranslations('lifetime.import');
  const format = useFormat();
  const upload = useApi();
  const { refusals } = useMessages().transfer;
  // The usual words for these two offer buttons, and give the limit of a site's files.
  const tellIfLeft = useTellIfLeft({ ...refusals, ambiguous_date: refusals.bad_date, body_too_large: t('tooLarge') });
  const [file, setFile] = useState<File>();
  const [importedId, setImportedId] = useState<string>();
  const isTooLarge = file !== undefined && file.size > MAX_USERS_UPLOAD_BYTES;
  const imported = imports.find(({ id, state }) => id === importedId && state === 'applied');

  async function send(chosen: File, dateOrder?: DateOrder): Promise<void> {
    setFile(chosen);
    setImportedId(undefined);
    upload.reset();
    if (chosen.size > MAX_USERS_UPLOAD_BYTES) return;
    const query = new URLSearchParams({ fileName: chosen.name, ...(dateOrder && { dateOrder }) });
    const outcome = await upload.attempt<BotImport>('POST', `/bots/${bot.id}/imports?${query}`, chosen);
    if ('reply' in outcome) setImportedId(outcome.reply.id);
    else tellIfLeft(outcome.failure);
  }

  return (
    <Card id="import" title={t('title')} description={t('text')}>
      <FilePicker label={t('choose')} hint={t('hint')} disabled={upload.pending} onPick={send} />
      {upload.pending && file && (
        <Progress label={t('importing', { name: file.name, size: format.bytes(file.size) })} />
      )}
      {isTooLarge || upload.errorCode === 'body_too_large' ? (
        <Notice tone="error">{t('tooLarge')}</Notice>
      ) : (
        <RefusalNotice api={upload}>
          {file && <DateOrderButtons upload={upload} onChoose={(order) => void send(file, order)} />}
        </RefusalNotice>
      )}
      {imported && (
        <Notice tone={imported.summary.rows ? 'success' : 'warning'}>
          {t(imported.summary.rows ? 'imported' : 'nobodyImported', { name: imported.fileName })}
        </Notice>
      )}
      <p className="max-w-3xl leading-relaxed text-muted">
        {bot.keepLifetime ? t('keptForGood') : t('keptForMonths', { months: bot.retentionMonths })}
      </p>
      <SampleQueries />
      {imports.length > 0 && (
        <ul aria-label={t('past')}>
          {imports.map((record) => (
            <UserImport key={record.id} bot={bot} record={record} />
          ))}
        </ul>
      )}
    </Card>
  );
}
