import { useLocale, useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Notice } from '@/components/ui/notice';
import type { Api } from '@/components/ui/use-api';
import type { RowRefusal } from '@/lib/transfer/import/row-refusals';

/** The server speaks English. In other languages the title says all that its words do, except for these. */
const NEEDS_SERVER_WORDS = ['damaged_file', 'file_too_large'];

export function rowRefusalOf({ errorDetails }: Api): RowRefusal | null {
  return (errorDetails as RowRefusal | null)?.cause ? (errorDetails as RowRefusal) : null;
}

function RowRefusalText({ refused }: { refused: RowRefusal }): ReactNode {
  const t = useTranslations('transfer.rowRefusals');
  return <p>{t(refused.column ? 'inCell' : 'inRow', { ...refused, problem: t(refused.cause, refused) })}</p>;
}

/** The kind of refused, above its line and cause. */
export function RefusalNotice({ api, children }: { api: Api; children?: ReactNode }): ReactNode {
  const t = useTranslations('transfer.refusals');
  const locale = useLocale();
  if (!api.error || api.errorCode === 'import_cancelled') return null;
  const code = api.errorCode as Parameters<typeof t>[0];
  const refused = rowRefusalOf(api);
  const isSaid = locale !== 'en' && t.has(code) && !NEEDS_SERVER_WORDS.includes(code);
  return (
    <Notice tone="error" title={t.has(code) ? t(code) : undefined}>
      {refused ? <RowRefusalText refused={refused} /> : !isSaid && <p>{api.error}</p>}
      {children}
    </Notice>
  );
}
