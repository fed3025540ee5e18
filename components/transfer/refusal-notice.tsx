import { useLocale, useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Notice } from '@/components/ui/notice';
import type { Api } from '@/components/ui/use-api';
import type { RowFault } from '@/lib/transfer/import/row-faults';

/** The server speaks English. In other languages the title says all that its words do, except for these. */
const NEEDS_SERVER_WORDS = ['damaged_file', 'file_too_large'];

export function rowFaultOf({ errorDetails }: Api): RowFault | null {
  return (errorDetails as RowFault | null)?.cause ? (errorDetails as RowFault) : null;
}

function RowFaultText({ fault }: { fault: RowFault }): ReactNode {
  const t = useTranslations('transfer.rowFaults');
  return <p>{t(fault.column ? 'inCell' : 'inRow', { ...fault, problem: t(fault.cause, fault) })}</p>;
}

/** The kind of fault, above its line and cause. */
export function RefusalNotice({ api, children }: { api: Api; children?: ReactNode }): ReactNode {
  const t = useTranslations('transfer.refusals');
  const locale = useLocale();
  if (!api.error || api.errorCode === 'import_cancelled') return null;
  const code = api.errorCode as Parameters<typeof t>[0];
  const fault = rowFaultOf(api);
  const isSaid = locale !== 'en' && t.has(code) && !NEEDS_SERVER_WORDS.includes(code);
  return (
    <Notice tone="error" title={t.has(code) ? t(code) : undefined}>
      {fault ? <RowFaultText fault={fault} /> : !isSaid && <p>{api.error}</p>}
      {children}
    </Notice>
  );
}
