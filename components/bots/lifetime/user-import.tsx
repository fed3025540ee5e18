import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { useFormat } from '@/components/i18n/format';
import { Badge } from '@/components/ui/badge';
import { ConfirmButton } from '@/components/ui/confirm-button';
import { useApi } from '@/components/ui/use-api';
import type { Bot } from '@/lib/bots/model/bot';
import type { BotImport, BotImportSummary } from '@/lib/bots/model/imports';

function Summary({ summary }: { summary: BotImportSummary }): ReactNode {
  const t = useTranslations('lifetime.import.summary');
  const format = useFormat();
  const { users, usersMargin, firstSeen, channels, columns, skippedRows, undatedRows, otherChannelRows } = summary;
  const facts = [
    t('users', { users, margin: usersMargin }),
    firstSeen && t('firstSeen', { dates: format.days(firstSeen.from, firstSeen.to) }),
    channels > 0 && t('channels', { channels }),
  ];
  const remarks = { ...skippedRows, undatedRows, otherChannelRows };
  return (
    <>
      <p>{facts.filter(Boolean).join(' · ')}</p>
      <ul className="text-[13px] leading-relaxed text-muted">
        <li className="wrap-anywhere">{t('columns', { names: Object.values(columns).filter(Boolean).join(', ') })}</li>
        {Object.entries(remarks).map(
          ([remark, rows]) => rows > 0 && <li key={remark}>{t(remark as keyof typeof remarks, { rows })}</li>,
        )}
      </ul>
    </>
  );
}

/** One item of the list of a bot's imports. */
export function UserImport({ bot, record }: { bot: Bot; record: BotImport }): ReactNode {
  const t = useTranslations('lifetime.import');
  const format = useFormat();
  const api = useApi();
  const { id, fileName: name, state, createdAt, summary } = record;
  return (
    <li className="flex items-start justify-between gap-4 border-t py-3 last:pb-0">
      <div className="min-w-0">
        <p className="wrap-anywhere">
          <span className="font-medium">{name}</span>{' '}
          <span className="text-[13px] text-muted">{format.time(createdAt, bot.timeZone)}</span>
        </p>
        {state === 'applied' && <Summary summary={summary} />}
      </div>
      {state === 'undone' ? (
        <Badge>{t('undone')}</Badge>
      ) : (
        <ConfirmButton
          size="small"
          variant="secondary"
          label={t('undo')}
          title={t('undoTitle', { name })}
          error={api.error}
          onConfirm={() => api.call('DELETE', `/bots/${bot.id}/imports/${id}`)}
        >
          {t('undoText')}
        </ConfirmButton>
      )}
    </li>
  );
}
