/** next-intl's configuration for one request. next.config.ts points the library here. */
import { getRequestConfig } from 'next-intl/server';
import { cookies, headers } from 'next/headers';
import { LOCALE_COOKIE } from '@/lib/common/locale';
import { loadMessages } from '@/messages/load';
import { chooseLocale } from './choose-locale';

export default getRequestConfig(async () => {
  const locale = chooseLocale((await cookies()).get(LOCALE_COOKIE)?.value, (await headers()).get('accept-language'));
  return { locale, messages: await loadMessages(locale), timeZone: 'UTC' };
});
