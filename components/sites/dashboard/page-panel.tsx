import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { code } from '@/components/i18n/rich-text';
import { DeleteShownPage } from '@/components/sites/page-deletion';
import { ButtonLink } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { Notice } from '@/components/ui/notice';
import { paths } from '@/lib/paths';
import type { SiteContext } from '@/lib/sites/dashboard/data';
import type { PageName } from '@/lib/sites/model/shapes';
import { useNames } from './use-names';

/** Describes the page that the dashboard is filtered by. */
export function PagePanel({ context: { site, canManage }, page }: { context: SiteContext; page: PageName }): ReactNode {
  const t = useTranslations('site.pages');
  const names = useNames();
  return (
    <Card title={t('thisPage')}>
      <p className="text-lg font-medium wrap-anywhere">{names.page(page)}</p>
      <p className="leading-relaxed text-muted">
        {t.rich(page.path === null ? 'aboutUnnamed' : 'aboutNamed', {
          hash: page.hash,
          code,
        })}
      </p>
      <Notice tone="warning">{page.collidingPath && t('collides', { path: page.collidingPath })}</Notice>
      {canManage && (
        <div className="mt-auto flex flex-wrap gap-2">
          {page.path === null && <ButtonLink href={paths.site(site.id, 'names')}>{t('nameThem')}</ButtonLink>}
          <DeleteShownPage siteId={site.id} page={page} />
        </div>
      )}
    </Card>
  );
}
