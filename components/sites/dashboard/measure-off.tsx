import Link from 'next/link';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { paths } from '@/lib/paths';
import type { SiteContext } from '@/lib/sites/dashboard/context';
import type { AutoEvent, Label, SiteSettings } from '@/lib/sites/model/site';

interface MeasureOffProps {
  context: Pick<SiteContext, 'site' | 'canManage'>;
  /** The switch that the link leads to. */
  setting: keyof SiteSettings | Label | AutoEvent;
  /** One sentence on what the panel would show. */
  children: ReactNode;
}

/** In place of a panel's figures while their measure is off. */
export function MeasureOff({ context, setting, children }: MeasureOffProps): ReactNode {
  const t = useTranslations('ui.measureOff');
  return (
    <p className="leading-relaxed text-muted">
      {children}{' '}
      {context.canManage ? (
        <Link prefetch={false} href={`${paths.site(context.site.id, 'labels')}#${setting}`} className="link">
          {t('turnOn')}
        </Link>
      ) : (
        t('isOff')
      )}
    </p>
  );
}
