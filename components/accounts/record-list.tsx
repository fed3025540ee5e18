import type { ReactNode } from 'react';

interface RecordRowProps {
  title: ReactNode;
  detail: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

/** Rows that wrap on a phone, where a table's last column, with the buttons, would be out of sight. */
export function RecordList({ children }: { children: ReactNode[] }): ReactNode {
  return children.length > 0 && <ul className="divide-y border-t">{children}</ul>;
}

export function RecordRow({ title, detail, actions, children }: RecordRowProps): ReactNode {
  return (
    <li className="grid gap-3 py-3 last:pb-0">
      <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-2">
        <div className="min-w-40 flex-1 wrap-anywhere">
          <p className="flex flex-wrap items-center gap-2 font-medium">{title}</p>
          <p className="text-[13px] leading-relaxed text-muted">{detail}</p>
        </div>
        <div className="flex gap-2">{actions}</div>
      </div>
      {children}
    </li>
  );
}
