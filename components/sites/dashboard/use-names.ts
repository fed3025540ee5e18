import { useTranslations } from 'next-intl';
import type { PageName } from '@/lib/web/queries/shapes';

const WORDS = { 'Within the site': 'internal', Other: 'other', Direct: 'direct' } as const;

interface Names {
  /** A source, browser or system. Most are brands, which are not translated. */
  code(name: string): string;
  page(page: PageName): string;
}

export function useNames(): Names {
  const t = useTranslations('site');
  return {
    code: (name) => (Object.hasOwn(WORDS, name) ? t(`sources.groups.${WORDS[name as keyof typeof WORDS]}`) : name),
    page: ({ path, hash }) => path ?? t('pages.unnamed', { hash }),
  };
}
