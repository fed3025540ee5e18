import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { useFormat } from '@/components/i18n/format';
import { code } from '@/components/i18n/rich-text';
import { Card } from '@/components/ui/card';
import { Table } from '@/components/ui/table';
import type { BotHealth } from '@/lib/bots/model/shapes';

export function HistoryCard({ health: { notes, secretFingerprint } }: { health: BotHealth }): ReactNode {
  const t = useTranslations('bots');
  const format = useFormat();
  return (
    <Card
      title={t('health.history')}
      description={t.rich('health.fingerprint', { code, fingerprint: secretFingerprint })}
    >
      {notes.length === 0 ? (
        <p>{t('health.noNotes')}</p>
      ) : (
        <Table
          label={t('health.history')}
          className="max-h-80"
          columns={[{ label: t('columns.date') }, { label: t('columns.note') }]}
          rows={notes.map(({ date, kind }) => ({
            key: `${date} ${kind}`,
            cells: [format.day(date), t(`notes.${kind}.text`)],
          }))}
        />
      )}
    </Card>
  );
}
