/** The languages of screens and alerts. The choice is kept in a cookie only once somebody has switched it. */

export const LOCALES = ['en', 'zh-CN'] as const;
export type Locale = (typeof LOCALES)[number];
export const LOCALE_COOKIE = 'footfall-locale';
