import type { ReactNode } from 'react';

export interface Figure {
  label: string;
  value: ReactNode;
  note?: ReactNode;
}

/** A few named values in a row that wraps. */
export function Figures({ figures }: { figures: Figure[] }): ReactNode {
  return (
    <dl className="grid grid-cols-2 gap-x-6 gap-y-4 sm:grid-cols-4">
      {figures.map(({ label, value, note }) => (
        <div key={label} className="min-w-0">
          <dt className="text-[13px] text-muted">{label}</dt>
          <dd className="text-lg font-semibold tracking-tight wrap-anywhere tabular-nums">{value}</dd>
          {note && <dd className="text-xs leading-relaxed text-muted">{note}</dd>}
        </div>
      ))}
    </dl>
  );
}
