import type { Locale } from '@/lib/common/locale';

/** Each in its own language. */
export const LANGUAGE_NAMES: Record<Locale, string> = { en: 'English', 'zh-CN': '简体中文' };
