import type { Metadata } from 'next';
import { getLocale } from 'next-intl/server';
import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { noticeText, PrivacyNotice } from '@/components/sites/privacy/privacy-notice';
import { LOCALES, type Locale } from '@/lib/common/locale';
import { readableHost } from '@/lib/common/site-name';
import { getRuntime } from '@/lib/server/runtime';
import type { Site } from '@/lib/sites/model/site';

interface PrivacyPageProps {
  params: Promise<{ siteId: string }>;
  searchParams: Promise<{ lang?: string | string[] }>;
}

/** The language is chosen in the address, so that an owner can link to either and a reader gets no cookie. */
async function load({ params, searchParams }: PrivacyPageProps): Promise<{ site: Site; locale: Locale }> {
  const { lang } = await searchParams;
  const locale = LOCALES.find((each) => each === lang) ?? (await getLocale());
  const site = await (await getRuntime()).sites.directory.find(encodeURIComponent((await params).siteId));
  return { site: site ?? notFound(), locale };
}

export async function generateMetadata(props: PrivacyPageProps): Promise<Metadata> {
  const { site, locale } = await load(props);
  return { title: (await noticeText(locale))('title', { domain: readableHost(site.domain) }) };
}

/** Open to everyone. It tells only what the site's public script already does. */
export default async function PrivacyPage(props: PrivacyPageProps): Promise<ReactNode> {
  return <PrivacyNotice {...await load(props)} />;
}
