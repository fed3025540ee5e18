import { useTranslations } from 'next-intl';
import type { Failure } from '@/components/ui/send-request';
import { useFailureText, type Facts, type Wording } from '@/components/ui/use-failure-text';
import type { UnreadableCause } from '@/lib/sites/names/unreadable';

/** Words for why a sitemap or a list named no page. */
export function useNamingWording(): Wording {
  const t = useTranslations('names.errors');
  const unreadable = (facts: Facts): string => t(`unreadable.${facts.cause as UnreadableCause}`, facts);
  const ofOneFile: Wording = {
    private_address: t('privateAddress'),
    no_addresses: t('noAddresses'),
    sitemap_not_found: ({ url = '', status = '' }) => t('notFound', { url, status }),
    unreadable_sitemap: unreadable,
  };
  const explain = useFailureText(ofOneFile);
  return {
    ...ofOneFile,
    // Where no sitemap of an index could be read, `first` is the failure of the first.
    unreadable_sitemap: (facts) => {
      const { first } = facts as { first?: Failure };
      return unreadable(first ? { ...facts, first: explain(first) } : facts);
    },
  };
}
