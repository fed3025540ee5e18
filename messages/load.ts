import { LOCALES, type Locale } from '@/lib/common/locale';
import { areas } from './index';

export type Messages = { [Area in keyof typeof areas]: Awaited<(typeof areas)[Area][0]>['default'] };

declare module 'next-intl' {
  interface AppConfig {
    Locale: Locale;
    Messages: Messages;
  }
}

export async function loadMessages(locale: Locale): Promise<Messages> {
  const loading = Object.entries(areas).map(async ([area, files]) => {
    const file = await files[LOCALES.indexOf(locale)];
    return [area, file?.default];
  });
  return Object.fromEntries(await Promise.all(loading));
}
