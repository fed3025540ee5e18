import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { CodeBlock } from '@/components/ui/code-block';
import { Notice } from '@/components/ui/notice';

export function SigningSecret({ secret }: { secret: string }): ReactNode {
  const t = useTranslations('alerts.destination');
  return (
    <>
      <Notice tone="warning" title={t('secretTitle')}>
        {t('secretBody')}
      </Notice>
      <CodeBlock code={secret} />
    </>
  );
}
