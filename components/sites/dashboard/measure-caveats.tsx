import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { useFormat } from '@/components/i18n/format';
import type { Measure } from '@/lib/sites/model/measures';
import type { Trust } from '@/lib/sites/model/shapes';

/** Each is shown where one of its measures was on at some time in the range. */
const CAVEATS = [
  { name: 'reading', measures: ['reading'] },
  { name: 'vitals', measures: ['vitals'] },
  { name: 'events', measures: ['event', 'goals'] },
  { name: 'arrivals', measures: ['arrivals'] },
  { name: 'brokenPages', measures: ['brokenPages'] },
] as const satisfies { name: string; measures: Measure[] }[];

/** How the figures other than views and visitors can err. */
export function MeasureCaveats({ trust }: { trust: Trust }): ReactNode {
  const t = useTranslations('measureTrust');
  const format = useFormat();
  const shown = CAVEATS.filter(({ measures }) => measures.some((name) => trust.measures[name].state !== 'off'));
  if (shown.length === 0) return null;
  return (
    <ul>
      {shown.map(({ name }) => (
        <li key={name} className="grid gap-x-12 gap-y-0.5 border-t py-2.5 md:grid-cols-2">
          <p className="col-span-full flex items-baseline justify-between gap-4">
            <span className="font-medium">{t(`${name}.title`)}</span>
            {name === 'reading' && trust.readingMeasuredShare !== null && (
              <span className="text-right text-[13px] font-semibold text-accent tabular-nums">
                {t('measured', { share: format.percent(trust.readingMeasuredShare) })}
              </span>
            )}
          </p>
          {(['over', 'under'] as const).map((direction) => (
            <p key={direction} className="text-[13px] leading-relaxed text-muted">
              <span className="text-ink">{t(direction)}</span> {t(`${name}.${direction}`)}
            </p>
          ))}
        </li>
      ))}
    </ul>
  );
}
