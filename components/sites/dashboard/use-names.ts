import { useTranslations } from 'next-intl';
import type { PageName } from '@/lib/web/queries/shapes';

const WORDS = { 'Within the site': 'internal', Other: 'other', Direct: 'direct' } as const;

interface Names {
  /** A source, browser or system. A brand has another name only where its makers use one. */
  code(name: string): string;
  page(page: PageName): string;
}

export function useNames(): Names {
  const t = useTranslations('site');
  return {
    code(name) {
      if (Object.hasOwn(WORDS, name)) return t(`sources.groups.${WORDS[name as keyof typeof WORDS]}`);
      const brand = `brands.${name}` as 'brands.Baidu';
      return t.has(brand) ? t(brand) : name;
    },
    page: ({ path, hash }) => path ?? t('pages.unnamed', { hash }),
  };
}
