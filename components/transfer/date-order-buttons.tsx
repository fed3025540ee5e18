import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { useFormat } from '@/components/i18n/format';
import { Button } from '@/components/ui/button';
import type { Api } from '@/components/ui/use-api';
import type { DateOrder } from '@/lib/transfer/import/date-text';
import { factsOf } from './refusal-notice';

const ORDERS: DateOrder[] = ['dmy', 'mdy', 'ymd'];

/** The readings of the date for which an upload was refused as ambiguous. Nothing for any other refusal. */
export function DateOrderButtons({ upload, onChoose }: { upload: Api; onChoose(order: DateOrder): void }): ReactNode {
  const t = useTranslations('transfer.import');
  const format = useFormat();
  const facts = factsOf(upload);
  if (upload.errorCode !== 'ambiguous_date') return null;
  return (
    <div className="mt-2 flex flex-wrap gap-2">
      {ORDERS.filter((order) => facts[order]).map((order) => (
        <Button key={order} size="small" onClick={() => onChoose(order)}>
          {t('readAs', { order: t(`orders.${order}`), date: format.day(String(facts[order])) })}
        </Button>
      ))}
    </div>
  );
}
