import { useLocale, useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { CodeBlock } from '@/components/ui/code-block';
import { Notice } from '@/components/ui/notice';
import type { Api } from '@/components/ui/use-api';
import type { FileCause } from '@/lib/transfer/files/file-refusals';
import { placeOf } from '@/lib/transfer/import/refusal-place';
import type { RowRefusal } from '@/lib/transfer/import/row-refusals';

type Facts = Record<string, string | number>;

export function factsOf({ errorDetails }: Api): Facts {
  return (errorDetails ?? {}) as Facts;
}

/** Undefined where the refusal gives no cause that has words. */
function useCause(facts: Facts): string | undefined {
  const ofFile = useTranslations('transfer.fileRefusals');
  const ofRow = useTranslations('transfer.rowRefusals');
  const [fileCause, rowCause] = [facts.cause as FileCause, facts.cause as RowRefusal['cause']];
  if (!facts.cause) return undefined;
  if (ofFile.has(fileCause)) return ofFile(fileCause, facts);
  return ofRow.has(rowCause) ? ofRow(placeOf(facts), { ...facts, problem: ofRow(rowCause, facts) }) : undefined;
}

/** The kind of refusal, above its place and cause. */
export function RefusalNotice({ api, children }: { api: Api; children?: ReactNode }): ReactNode {
  const t = useTranslations('transfer.refusals');
  const locale = useLocale();
  const facts = factsOf(api);
  const cause = useCause(facts);
  if (!api.error || api.errorCode === 'import_cancelled') return null;
  const code = api.errorCode as Parameters<typeof t>[0];
  // The server's own words are English, so in other languages the title stands alone.
  const text = cause ?? (locale === 'en' || !t.has(code) ? api.error : undefined);
  return (
    <Notice tone="error" title={t.has(code) ? t(code) : undefined}>
      {text && <p>{text}</p>}
      {facts.command && (
        <div className="mt-2">
          <CodeBlock code={String(facts.command)} />
        </div>
      )}
      {children}
    </Notice>
  );
}
