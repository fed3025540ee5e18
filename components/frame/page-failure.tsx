'use client';
import { CloudOff } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useRouter } from 'next/navigation';
import { useTransition, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';

/** What an error boundary shows. */
export function PageFailure({ reset }: { reset(): void }): ReactNode {
  const t = useTranslations('ui.failed');
  const router = useRouter();
  const [pending, startTransition] = useTransition();
  const retry = (): void =>
    startTransition(() => {
      router.refresh();
      reset();
    });
  return (
    <div role="alert" className="panel">
      <EmptyState
        icon={<CloudOff />}
        title={t('title')}
        action={
          <Button pending={pending} onClick={retry}>
            {t('retry')}
          </Button>
        }
      >
        {t('text')}
      </EmptyState>
    </div>
  );
}
