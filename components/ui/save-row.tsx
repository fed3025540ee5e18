import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Button } from './button';
import { classes } from './classes';
import { Notice } from './notice';
import type { Api } from './use-api';

/** The end of a form: its error, its button, and word that it was saved. Children are further buttons. */
export function SaveRow({
  api,
  className,
  children,
}: {
  api: Api;
  className?: string;
  children?: ReactNode;
}): ReactNode {
  const t = useTranslations('ui');
  return (
    <div className={classes('grid gap-3', className)}>
      <Notice tone="error">{api.error}</Notice>
      <div className="flex flex-wrap items-center gap-3">
        <Button type="submit" variant="primary" pending={api.pending}>
          {t('save')}
        </Button>
        {children}
        <span role="status" className="text-good">
          {api.done && t('saved')}
        </span>
      </div>
    </div>
  );
}
