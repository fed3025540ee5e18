import Negotiator from 'negotiator';
import { LOCALES, type Locale } from '@/lib/common/locale';

/** By language alone, so that a reader in Taiwan gets Chinese. */
const BY_LANGUAGE = new Map<string, Locale>([
  ['en', 'en'],
  ['zh', 'zh-CN'],
]);

/** The chosen language if there is one, else the browser's most wanted that we speak, else English. */
export function chooseLocale(chosen: string | undefined, acceptLanguage: string | null): Locale {
  const tags = new Negotiator({ headers: { 'accept-language': acceptLanguage ?? '' } }).languages();
  const [wanted] = tags.flatMap((tag) => BY_LANGUAGE.get(tag.toLowerCase().replace(/-.*/, '')) ?? []);
  return LOCALES.find((locale) => locale === chosen) ?? wanted ?? 'en';
}
