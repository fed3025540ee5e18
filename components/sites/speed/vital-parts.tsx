/** What the figures and the list of pages share. */
import { useLocale, useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { ViewTabs } from '@/components/dashboard/view-tabs';
import { useFormat } from '@/components/i18n/format';
import { InfoTip } from '@/components/ui/info-tip';
import { hrefWith, type View } from '@/lib/common/view';
import { VITAL_SCALES, VITALS, type Vital } from '@/lib/protocol/vitals';

/** CLS gets three decimals, or 0.102 would read as the threshold that it is above. */
export function useVitalFormat(): (vital: Vital, value: number) => string {
  const format = useFormat();
  const locale = useLocale();
  return (vital, value) =>
    vital === 'cls' ? value.toLocaleString(locale, { maximumFractionDigits: 3 }) : format.duration(value);
}

export function Thresholds({ vital }: { vital: Vital }): ReactNode {
  const write = useVitalFormat();
  const { good, poor } = VITAL_SCALES[vital];
  return useTranslations('speed')('thresholds', { good: write(vital, good), poor: write(vital, poor) });
}

export function VitalTip({ vital }: { vital: Vital }): ReactNode {
  const t = useTranslations('speed');
  return (
    <InfoTip about={t(`${vital}.short`)}>
      <p>
        {t(`${vital}.about`)} {t(`${vital}.missing`)}
      </p>
      <p>{t('tooGood')}</p>
      <p>{t('tooBad')}</p>
      <p>{t('precision')}</p>
    </InfoTip>
  );
}

export function VitalChoice({ view, selected }: { view: View; selected: Vital }): ReactNode {
  const t = useTranslations('speed');
  const tabs = VITALS.map((vital, index) => ({
    label: t(`${vital}.short`),
    href: hrefWith(view, { vital: index === 0 ? undefined : vital, speedOffset: undefined }),
    selected: vital === selected,
  }));
  return <ViewTabs label={t('choose')} tabs={tabs} />;
}
