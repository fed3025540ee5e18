import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { TrustPanel, type Cause } from '@/components/dashboard/trust-panel';
import { useFormat } from '@/components/i18n/format';
import type { Trust } from '@/lib/sites/model/shapes';

const OVERCOUNTS = ['device', 'browser', 'cleared', 'private', 'safari', 'aliases', 'tabs', 'crawlers'] as const;
const UNDERCOUNTS = ['blockers', 'sharing', 'storage', 'bloom', 'collision', 'refused'] as const;
type CauseName = (typeof OVERCOUNTS)[number] | (typeof UNDERCOUNTS)[number];

/** Below this a chance is written as a bound, not as a row of zeros. */
const SMALLEST_CHANCE = 0.00001;

export function SiteTrust({ trust }: { trust: Trust }): ReactNode {
  const t = useTranslations('site.trust');
  const format = useFormat();
  const { views, viewsWithoutStorage, bloomMisses, collisionChance, knownCollisions, pages } = trust;
  const refused = trust.refusals.reduce((sum, { count }) => sum + count, 0);
  const chance =
    collisionChance > 0 && collisionChance < SMALLEST_CHANCE
      ? `< ${format.percent(SMALLEST_CHANCE)}`
      : format.percent(collisionChance);

  const sizes: Partial<Record<CauseName, string>> = {
    collision:
      knownCollisions > 0 ? t('collision.known', { count: knownCollisions }) : t('collision.size', { chance, pages }),
    refused: t('refused.size', { count: refused }),
  };
  if (viewsWithoutStorage !== null) {
    sizes.storage = t('storage.size', {
      count: viewsWithoutStorage,
      share: format.percent(views > 0 ? viewsWithoutStorage / views : 0),
    });
  }
  if (bloomMisses !== null) {
    const values = {
      misses: bloomMisses < 1 ? format.decimal(bloomMisses) : format.count(bloomMisses),
      total: trust.pageVisitorDays,
    };
    sizes.bloom = t(trust.bloomMissesIsLowerBound ? 'bloom.atLeast' : 'bloom.size', values);
  }

  const reasons = trust.refusals.map(({ reason, count }) => {
    const key = `refused.reasons.${reason}` as 'refused.reasons.malformed';
    return `${t.has(key) ? t(key) : reason} (${format.count(count)})`;
  });
  const cause = (name: CauseName): Cause => ({
    title: t(`${name}.title`),
    text: [
      t(`${name}.text`, { crawlers: trust.crawlers }),
      ...(name === 'refused' && refused > 0 ? [reasons.join(' · ')] : []),
    ].join(' '),
    size: sizes[name],
  });

  return (
    <TrustPanel description={t('description')} over={OVERCOUNTS.map(cause)} under={UNDERCOUNTS.map(cause)}>
      <p>{t('notCancel')}</p>
      <p>{t('clock')}</p>
      {trust.importedDays > 0 && <p>{t('imported', { count: trust.importedDays })}</p>}
      <p>{t('privacy')}</p>
    </TrustPanel>
  );
}
