'use client';
import { Contrast, Languages, Monitor, Moon, Sun } from 'lucide-react';
import { useLocale, useTranslations } from 'next-intl';
import { useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import { LANGUAGE_NAMES } from '@/components/i18n/language-names';
import { buttonClass } from '@/components/ui/button';
import { menuItemClass } from '@/components/ui/menu-item';
import { Popover } from '@/components/ui/popover';
import { LOCALE_COOKIE, LOCALES } from '@/lib/common/locale';
import { pageCookiePath } from '@/lib/paths';
import { THEME_COOKIE, THEMES, type Theme } from './theme';

const THEME_ICONS = { system: <Monitor />, light: <Sun />, dark: <Moon /> };
const YEAR_SECONDS = 365 * 86_400;

function remember(cookie: string, value: string): void {
  // Inside another site's frame a browser keeps only a partitioned cookie.
  const reach = window.top !== window && isSecureContext ? 'samesite=none; secure; partitioned' : 'samesite=lax';
  document.cookie = `${cookie}=${value}; path=${pageCookiePath}; max-age=${YEAR_SECONDS}; ${reach}`;
}

export function Preferences({ theme }: { theme: Theme }): ReactNode {
  const t = useTranslations('ui.frame');
  const locale = useLocale();
  const router = useRouter();
  const menu = { triggerClassName: buttonClass({ variant: 'ghost', size: 'icon' }), className: 'w-44 p-1.5' };

  const option = (cookie: string, value: string, current: string, content: ReactNode): ReactNode => (
    <button
      key={value}
      type="button"
      data-closes
      aria-pressed={value === current}
      className={menuItemClass(value === current)}
      onClick={() => {
        remember(cookie, value);
        router.refresh();
      }}
    >
      {content}
    </button>
  );

  return (
    <>
      <Popover label={t('language')} trigger={<Languages />} {...menu}>
        {LOCALES.map((each) => option(LOCALE_COOKIE, each, locale, <span lang={each}>{LANGUAGE_NAMES[each]}</span>))}
      </Popover>
      <Popover label={t('theme')} trigger={<Contrast />} {...menu}>
        {THEMES.map((each) =>
          option(
            THEME_COOKIE,
            each,
            theme,
            <>
              {THEME_ICONS[each]} {t(`themes.${each}`)}
            </>,
          ),
        )}
      </Popover>
    </>
  );
}
