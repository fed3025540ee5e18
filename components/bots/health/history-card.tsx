import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { useFormat } from '@/components/i18n/format';
import { code } from '@/components/i18n/rich-text';
import { Card } from '@/components/ui/card';
import { Table } from '@/components/ui/table';
import type { BotHealth } from '@/lib/bots/model/shapes';

export function HistoryCard({ health: { notes: incidents, secretFingerprint } }: { health: BotHealth }): ReactNode {
  const t = useTranslations('bots');
  const format = useFormat();
  return (
    <Card
      title={t('health.history')}
      description={t.rich('health.fingerprint', { code, fingerprint: secretFingerprint })}
    >
      {incidents.length === 0 ? (
        <p>{t('health.noIncidents')}</p>
      ) : (
        <Table
          label={t('health.history')}
          className="max-h-80"
          columns={[{ label: t('columns.date') }, { label: t('columns.incident') }]}
          rows={incidents.map(({ date, kind }) => ({
            key: `${date} ${kind}`,
            cells: [format.day(date), t(`incidents.${kind}.text`)],
          }))}
        />
      )}
    </Card>
  );
}
