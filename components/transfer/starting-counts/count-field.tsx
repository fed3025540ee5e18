import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { NumberField } from '@/components/ui/parsed-fields';
import type { Metric } from '@/lib/sites/model/baseline';

/** Numbers are often pasted from a footer, with their separators. */
const COUNT_PATTERN = String.raw`\s*(\d{1,12}|\d{1,3}([,.'\s]\d{3}){1,3})?\s*`;

interface CountFieldProps {
  name: Metric;
  label: string;
  /** 0 is shown as an empty field. */
  value: number;
  onChange(value: number): void;
}

export function CountField(props: CountFieldProps): ReactNode {
  const t = useTranslations('startingCounts');
  return (
    <NumberField
      {...props}
      type="text"
      inputMode="numeric"
      required={false}
      pattern={COUNT_PATTERN}
      title={t('wholeNumber')}
      parse={(text) => Number(text.replace(/\D/g, ''))}
      write={(count) => (count ? String(count) : '')}
    />
  );
}
