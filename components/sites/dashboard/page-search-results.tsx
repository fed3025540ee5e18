/** What stands above the list of pages when an address or a section is searched for. */
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { ViewLink } from '@/components/dashboard/view-link';
import { NamePageButton } from '@/components/sites/page-actions';
import type { SiteContext } from '@/lib/sites/dashboard/context';
import type { PageLookup, SectionRow } from '@/lib/sites/model/shapes';
import { filterLink, sectionLink } from './links';
import { useNames } from './use-names';

function Found({
  name,
  href,
  text,
  children,
}: {
  name: string;
  href?: string;
  text: string;
  children?: ReactNode;
}): ReactNode {
  return (
    <div role="status" className="grid justify-items-start gap-1 rounded-xl bg-sunken px-3.5 py-3 wrap-anywhere">
      <p className="font-medium">
        {href ? (
          <ViewLink scroll href={href} className="link">
            {name}
          </ViewLink>
        ) : (
          name
        )}
      </p>
      <p className="text-[13px] text-muted">{text}</p>
      {children}
    </div>
  );
}

export function FoundPage({
  context,
  lookup,
  address,
}: {
  context: SiteContext;
  lookup: PageLookup;
  address: string;
}): ReactNode {
  const t = useTranslations('site.lookup');
  const names = useNames();
  const { page, hash, mergedInto, views, visitorDays, allTimeViews } = lookup;
  if (allTimeViews === 0) return <Found name={page} text={t('neverCounted')} />;
  return (
    <Found
      name={page}
      href={filterLink(context, 'page', mergedInto?.hash ?? hash).href}
      text={t('counts', { views, visitorDays: visitorDays ?? 0, allTime: allTimeViews })}
    >
      {mergedInto && <p className="text-[13px] text-muted">{t('mergedInto', { page: names.page(mergedInto) })}</p>}
      {lookup.path === null && context.canManage && (
        <NamePageButton siteId={context.site.id} hash={hash} address={address} />
      )}
    </Found>
  );
}

export function FoundSection({ context, section }: { context: SiteContext; section: SectionRow }): ReactNode {
  const t = useTranslations('site.lookup');
  const { name, views, pages } = section;
  const { href, selected } = sectionLink(context, name);
  return (
    <Found
      name={t('section', { name })}
      href={selected ? undefined : href}
      text={t('sectionCounts', { views, pages })}
    />
  );
}
