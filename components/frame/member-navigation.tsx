'use client';
import { CircleUserRound, LogOut } from 'lucide-react';
import { useTranslations } from 'next-intl';
import Link from 'next/link';
import { usePathname } from 'next/navigation';
import type { ReactNode } from 'react';
import { buttonClass } from '@/components/ui/button';
import { classes } from '@/components/ui/classes';
import { menuItemClass } from '@/components/ui/menu-item';
import { Notice } from '@/components/ui/notice';
import { Popover } from '@/components/ui/popover';
import { useApi } from '@/components/ui/use-api';
import { isSamePage, paths } from '@/lib/paths';

export type Destination = 'home' | 'alerts' | 'people';

export function MemberNavigation({ destinations }: { destinations: Destination[] }): ReactNode {
  const t = useTranslations('ui.frame');
  const pathname = usePathname();
  return (
    <nav aria-label={t('navigation')} className="hidden gap-1 sm:flex">
      {destinations.map((name) => (
        <Link
          key={name}
          href={paths[name]}
          prefetch={false}
          aria-current={isSamePage(pathname, paths[name]) ? 'page' : undefined}
          className={buttonClass({
            variant: 'ghost',
            size: 'small',
            className: 'aria-[current]:bg-ink/5 aria-[current]:text-ink',
          })}
        >
          {t(name)}
        </Link>
      ))}
    </nav>
  );
}

/** On a narrow screen it also holds the navigation's links. */
export function MemberMenu({ destinations }: { destinations: Destination[] }): ReactNode {
  const t = useTranslations('ui.frame');
  const api = useApi();

  async function signOut(): Promise<void> {
    // A full load, so that the router keeps no page of the session.
    if (await api.call('POST', '/auth/sign-out', {}, { refresh: false })) location.assign(paths.signIn);
  }

  return (
    <Popover
      label={t('menu')}
      trigger={<CircleUserRound />}
      triggerClassName={buttonClass({ variant: 'ghost', size: 'icon' })}
      className="w-52 p-1.5"
    >
      {destinations.map((name) => (
        <Link key={name} href={paths[name]} prefetch={false} className={classes(menuItemClass(), 'sm:hidden')}>
          {t(name)}
        </Link>
      ))}
      <Link href={paths.account} prefetch={false} className={menuItemClass()}>
        {t('account')}
      </Link>
      <button type="button" onClick={signOut} className={classes(menuItemClass(), 'justify-between')}>
        {t('signOut')} <LogOut className="text-muted" />
      </button>
      <Notice tone="error">{api.error}</Notice>
    </Popover>
  );
}
