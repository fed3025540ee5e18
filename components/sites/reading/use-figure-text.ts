import { useTranslations } from 'next-intl';
import { useFormat } from '@/components/i18n/format';
import type { Reading } from '@/lib/sites/model/reading';

/** Writes one of the figures of reading. */
export function useFigureText(): (reading: Reading, name: keyof Reading) => string {
  const t = useTranslations('reading');
  const format = useFormat();
  return (reading, name) => {
    if (name === 'measuredViews') return format.count(reading[name]);
    if (name !== 'secondsPerView') return format.percent(reading[name]);
    const whole = Math.round(reading[name]);
    const [minutes, seconds] = [Math.floor(whole / 60), whole % 60];
    return minutes ? t('minutes', { minutes, seconds }) : t('seconds', { seconds });
  };
}
