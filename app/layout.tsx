import type { Metadata } from 'next';
import { NextIntlClientProvider } from 'next-intl';
import { getLocale, getMessages } from 'next-intl/server';
import type { ReactNode } from 'react';
import { readTheme } from '@/components/frame/read-theme';
import { paths } from '@/lib/paths';
import './globals.css';

export const metadata: Metadata = {
  title: { default: 'Footfall', template: '%s · Footfall' },
  // Next would link to app/icon.svg without the base path.
  icons: { icon: { url: paths.icon, type: 'image/svg+xml' } },
  robots: { index: false },
};

export default async function RootLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const { ui } = await getMessages();
  return (
    <html lang={await getLocale()} data-theme={await readTheme()}>
      <body>
        <NextIntlClientProvider messages={{ ui }}>{children}</NextIntlClientProvider>
      </body>
    </html>
  );
}
