import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { TextField } from '@/components/ui/fields';

export function DomainField({ defaultValue }: { defaultValue?: string }): ReactNode {
  const t = useTranslations('siteSettings.fields.domain');
  return (
    <TextField
      name="domain"
      label={t('label')}
      hint={t('hint')}
      defaultValue={defaultValue}
      placeholder="example.com"
      required
      inputMode="url"
      autoCapitalize="off"
      spellCheck={false}
    />
  );
}
