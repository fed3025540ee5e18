/** The languages of screens and alerts. The choice is kept in a cookie only once somebody has switched it. */

export const LOCALES = ['en', 'zh-CN'] as const;
export type Locale = (typeof LOCALES)[number];
export const LOCALE_COOKIE = 'footfall-locale';

const BY_LANGUAGE = new Map<string, Locale>([
  ['en', 'en'],
  ['zh', 'zh-CN'],
]);

/** The chosen language if there is one, else the browser's most wanted that we speak, else English. */
export function chooseLocale(chosen: string | undefined, acceptLanguage: string | null): Locale {
  const wishes = (acceptLanguage ?? '').split(',').flatMap((entry) => {
    const [tag = '', quality = 'q=1'] = entry.toLowerCase().replaceAll(' ', '').split(';');
    const locale = BY_LANGUAGE.get(tag.replace(/-.*/, ''));
    const weight = Number(quality.slice(2));
    return locale && weight > 0 ? [{ locale, weight }] : [];
  });
  wishes.sort((a, b) => b.weight - a.weight);
  return LOCALES.find((locale) => locale === chosen) ?? wishes[0]?.locale ?? 'en';
}
