'use client';
import { NextIntlClientProvider, useLocale, useMessages } from 'next-intl';
import { useMemo, type ReactNode } from 'react';

export type Sections = Record<string, Record<string, unknown>>;

/** A nested next-intl provider replaces its parent's messages. This one adds to them. */
export function AddMessages({ messages, children }: { messages: Sections; children: ReactNode }): ReactNode {
  const locale = useLocale();
  const inherited: Sections = useMessages();
  const merged = useMemo(() => {
    const added = Object.entries(messages).map(([area, sections]) => [area, { ...inherited[area], ...sections }]);
    return { ...inherited, ...Object.fromEntries(added) };
  }, [inherited, messages]);
  return (
    <NextIntlClientProvider locale={locale} timeZone="UTC" messages={merged}>
      {children}
    </NextIntlClientProvider>
  );
}
