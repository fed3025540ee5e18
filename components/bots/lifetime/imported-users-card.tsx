import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Estimated } from '@/components/bots/dashboard/estimated';
import { Card } from '@/components/ui/card';
import { Figures } from '@/components/ui/figures';
import { InfoTip } from '@/components/ui/info-tip';
import type { ImportedChannel } from '@/lib/bots/model/imports';

/** For a channel's page. Nothing where no import has users from that channel. */
export function ImportedUsersCard({ row }: { row: ImportedChannel | undefined }): ReactNode {
  const t = useTranslations('lifetime.channel');
  if (!row) return null;
  return (
    <Card
      title={t('title')}
      description={t('text')}
      actions={
        <InfoTip about={t('title')}>
          <p>{t('errs')}</p>
        </InfoTip>
      }
    >
      <Figures
        figures={[
          { label: t('users'), value: <Estimated value={row.users} margin={row.usersMargin} /> },
          {
            label: t('active'),
            value: <Estimated value={row.active} margin={row.activeMargin} missing={row.activeMissing} />,
          },
          {
            label: t('payers'),
            value: <Estimated value={row.payers} margin={row.payersMargin} missing={row.payersMissing} />,
          },
        ]}
      />
    </Card>
  );
}
