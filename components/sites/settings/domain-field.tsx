import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { TextField } from '@/components/ui/fields';
import { Notice } from '@/components/ui/notice';
import { isHostOf, normaliseDomain } from '@/lib/sites/model/domains';
import type { Site } from '@/lib/sites/model/site';

export type OtherSite = Pick<Site, 'displayName' | 'domain' | 'aliases'>;

interface DomainFieldProps {
  value: string;
  onChange(domain: string): void;
  /** It warns where one of these takes the domain already. */
  others: OtherSite[];
}

export function DomainField({ value, onChange, others }: DomainFieldProps): ReactNode {
  const t = useTranslations('siteSettings.fields.domain');
  const host = normaliseDomain(value);
  const taker = host === null ? undefined : others.find((other) => isHostOf(other, host));
  return (
    <div className="grid content-start gap-3">
      <TextField
        name="domain"
        label={t('label')}
        hint={t('hint')}
        value={value}
        onChange={({ target }) => onChange(target.value)}
        placeholder="example.com"
        required
        inputMode="url"
        autoCapitalize="off"
        spellCheck={false}
      />
      <Notice tone="warning">{taker && t('taken', { site: taker.displayName })}</Notice>
    </div>
  );
}
