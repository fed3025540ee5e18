'use client';
import { useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { CodeBlock } from '@/components/ui/code-block';
import { TextField } from '@/components/ui/fields';
import { Notice } from '@/components/ui/notice';
import { isHostOf } from '@/lib/sites/model/domains';
import { MAX_FIELD_LENGTH } from '@/lib/tracker/labels/label';
import { CAMPAIGN_PARAMS, campaignLink, landingUrl, type CampaignTags, type LinkSite } from './campaign-link';

const EXAMPLES: CampaignTags = { utm_campaign: 'spring-sale', utm_source: 'newsletter', utm_medium: 'email' };
const PLAIN = { autoCapitalize: 'off', spellCheck: false };

/** `sourceNamesCampaign` where the site remembers arrivals, for which a source alone is enough. */
export function LinkBuilder({
  site,
  sourceNamesCampaign,
}: {
  site: LinkSite;
  sourceNamesCampaign: boolean;
}): ReactNode {
  const t = useTranslations('install.links');
  const [address, setAddress] = useState(`${site.origin}/`);
  const [tags, setTags] = useState<CampaignTags>({ utm_campaign: '', utm_source: '', utm_medium: '' });
  const landing = landingUrl(address, site);
  const link = landing && campaignLink(landing, tags);
  const params = new URL(link ?? site.origin).searchParams;
  const isNamed = Boolean(params.get('utm_campaign') || (sourceNamesCampaign && params.get('utm_source')));

  return (
    <>
      <TextField
        label={t('address')}
        hint={t('addressHint')}
        value={address}
        onChange={({ target }) => setAddress(target.value)}
        aria-invalid={!landing}
        inputMode="url"
        {...PLAIN}
      />
      <div className="grid gap-4 sm:grid-cols-3">
        {CAMPAIGN_PARAMS.map((name) => (
          <TextField
            key={name}
            label={t(`${name}.label`)}
            hint={t(`${name}.hint`)}
            placeholder={EXAMPLES[name]}
            maxLength={MAX_FIELD_LENGTH}
            value={tags[name]}
            onChange={({ target }) => setTags({ ...tags, [name]: target.value })}
            {...PLAIN}
          />
        ))}
      </div>
      {!landing && <Notice tone="error">{t('badAddress')}</Notice>}
      {landing && !isHostOf(site, landing.hostname) && (
        <Notice tone="warning">{t('otherSite', { host: landing.hostname })}</Notice>
      )}
      {link && (isNamed ? <CodeBlock label={t('result')} code={link} /> : <Notice>{t('needsName')}</Notice>)}
    </>
  );
}
