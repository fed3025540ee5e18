import { useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';

/** A list's first rows, and the button that shows the rest where there are more. */
export function useShowAll<Row>(rows: Row[], limit = 8): { shownRows: Row[]; showAllButton: ReactNode } {
  const t = useTranslations('ui.dashboard');
  const [expanded, setExpanded] = useState(false);
  const showAllButton = rows.length > limit && (
    <Button
      variant="ghost"
      size="small"
      className="self-start"
      aria-expanded={expanded}
      onClick={() => setExpanded(!expanded)}
    >
      {expanded ? t('showFewer') : t('showAll', { count: rows.length })}
    </Button>
  );
  return { shownRows: expanded ? rows : rows.slice(0, limit), showAllButton };
}
