'use client';
import { Table2 } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useState, type ComponentProps, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Table } from '@/components/ui/table';

interface ChartFrameProps {
  label: string;
  /** A Tailwind height. The chart and its table share it, so that switching moves nothing. */
  heightClass: string;
  table(): Pick<ComponentProps<typeof Table>, 'columns' | 'rows'>;
  legend?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

/** Gives a chart its table view, and a line beneath for its legend and controls. */
export function ChartFrame({ label, heightClass, table, legend, actions, children }: ChartFrameProps): ReactNode {
  const t = useTranslations('ui.chart');
  const [asTable, setAsTable] = useState(false);
  const toggle = t('asTable', { subject: label });
  return (
    <figure aria-label={label} className="flex min-w-0 flex-col gap-1">
      {asTable ? (
        <Table label={label} className={heightClass} {...table()} />
      ) : (
        <div className={heightClass}>{children}</div>
      )}
      <div className="flex flex-wrap items-center gap-x-4 gap-y-1 text-xs text-muted">
        {legend}
        <div className="ml-auto flex items-center gap-1">
          {actions}
          <Button
            variant="ghost"
            size="icon"
            className="aria-pressed:bg-accent-soft aria-pressed:text-accent"
            aria-label={toggle}
            title={toggle}
            aria-pressed={asTable}
            onClick={() => setAsTable(!asTable)}
          >
            <Table2 />
          </Button>
        </div>
      </div>
    </figure>
  );
}
