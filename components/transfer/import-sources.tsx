import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { CodeBlock } from '@/components/ui/code-block';
import { umamiCommand } from '@/lib/transfer/import/umami-command';

const SOURCES = ['plausible', 'umami', 'goatcounter', 'google', 'matomo', 'counters', 'busuanzi', 'sheet'] as const;

/** Which file to ask each counter for. */
export function ImportSources(): ReactNode {
  const t = useTranslations('transfer.import');
  return (
    <details>
      <summary className="w-fit cursor-pointer font-medium">{t('which')}</summary>
      <dl className="mt-3 grid gap-x-6 leading-relaxed sm:grid-cols-[max-content_1fr] sm:gap-y-2">
        {SOURCES.map((source) => (
          <div key={source} className="contents">
            <dt className="font-medium">{t(`sources.${source}.name`)}</dt>
            <dd className="mb-2 grid min-w-0 gap-2 sm:mb-0">
              <p className="text-muted">{t(`sources.${source}.file`)}</p>
              {source === 'umami' && <CodeBlock code={umamiCommand()} />}
            </dd>
          </div>
        ))}
      </dl>
    </details>
  );
}
