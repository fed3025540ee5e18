import { LoaderCircle } from 'lucide-react';
import type { ReactNode } from 'react';

/** `percent` is left out while it is not known. */
export function Progress({
  label,
  percent,
  action,
}: {
  label: string;
  percent?: number;
  action?: ReactNode;
}): ReactNode {
  return (
    <div className="grid gap-2 rounded-xl border p-4">
      <div className="flex min-h-8 items-center gap-2">
        <LoaderCircle className="size-4 shrink-0 animate-spin text-muted" />
        <p className="min-w-0 flex-1 wrap-anywhere">{label}</p>
        {percent !== undefined && <span className="text-muted tabular-nums">{percent}%</span>}
        {action}
      </div>
      <div
        role="progressbar"
        aria-label={label}
        aria-valuenow={percent}
        className="h-1.5 overflow-hidden rounded-full bg-sunken"
      >
        <div className="h-full rounded-full bg-accent transition-[width]" style={{ width: `${percent ?? 0}%` }} />
      </div>
    </div>
  );
}
