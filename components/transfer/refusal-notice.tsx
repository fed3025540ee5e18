import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Notice } from '@/components/ui/notice';
import type { Api } from '@/components/ui/use-api';

/** The kind of fault in the reader's language, above the server's words, which name the line. */
export function RefusalNotice({ api, children }: { api: Api; children?: ReactNode }): ReactNode {
  const t = useTranslations('transfer.refusals');
  if (!api.error || api.errorCode === 'import_cancelled') return null;
  const code = api.errorCode as Parameters<typeof t>[0];
  return (
    <Notice tone="error" title={t.has(code) ? t(code) : undefined}>
      <p>{api.error}</p>
      {children}
    </Notice>
  );
}
