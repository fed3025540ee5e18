'use client';
import { useTranslations } from 'next-intl';
import { useSearchParams } from 'next/navigation';
import { createContext, use, useEffect, useRef, useState, type ComponentProps, type ReactNode } from 'react';
import { Notice } from '@/components/ui/notice';
import type { PageName } from '@/lib/sites/model/shapes';
import { DeletePageButton } from './page-actions';

const LastDeleted = createContext<[PageName | null, (page: PageName) => void]>([null, () => {}]);

/** Remembers the page that was just deleted, as its panel and its name go with its data. */
export function PageDeletion({ children }: { children: ReactNode }): ReactNode {
  return <LastDeleted value={useState<PageName | null>(null)}>{children}</LastDeleted>;
}

export function DeleteShownPage(props: ComponentProps<typeof DeletePageButton>): ReactNode {
  const [, remember] = use(LastDeleted);
  return <DeletePageButton {...props} onDeleted={() => remember(props.page)} />;
}

/** For an address that filters by a page without data. */
export function UnknownPageNotice(): ReactNode {
  const t = useTranslations('site.pageActions');
  const [last] = use(LastDeleted);
  const hash = useSearchParams().get('page');
  const deleted = last?.hash === hash ? last : null;
  const box = useRef<HTMLDivElement>(null);
  // The button that had the focus is gone, and was far below this.
  useEffect(() => {
    if (deleted) box.current?.focus();
  }, [deleted]);
  return (
    <div ref={box} tabIndex={-1} className="outline-none">
      <Notice tone={deleted ? 'success' : 'info'}>
        {deleted ? t('deleted', { page: deleted.path ?? deleted.hash }) : t('unknown')}
      </Notice>
    </div>
  );
}
