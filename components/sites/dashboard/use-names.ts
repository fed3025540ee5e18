import { useTranslations } from 'next-intl';
import { formatHash, hashPage } from '@/lib/protocol/page';
import type { PageName } from '@/lib/sites/model/shapes';

const WORDS = { 'Within the site': 'internal', Other: 'other', Direct: 'direct' } as const;

/** The one address that every site has, so its hash needs no name to be recognised. */
const HOME_HASH = formatHash(hashPage('/'));

interface Names {
  /** A source, browser, system or device. A brand has another name only where its makers use one. */
  code(name: string): string;
  page(page: PageName): string;
}

export function useNames(): Names {
  const t = useTranslations('site');
  const all = useTranslations();
  return {
    code(name) {
      if (Object.hasOwn(WORDS, name)) return t(`sources.groups.${WORDS[name as keyof typeof WORDS]}`);
      if (name === 'Mobile' || name === 'Desktop') return all(`audience.devices.${name}`);
      const brand = `brands.${name}` as 'brands.Baidu';
      return t.has(brand) ? t(brand) : name;
    },
    page: ({ path, hash }) => path ?? (hash === HOME_HASH ? t('pages.unnamedHome') : t('pages.unnamed', { hash })),
  };
}
