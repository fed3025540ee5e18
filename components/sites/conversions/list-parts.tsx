import type { ReactNode } from 'react';

/** `children` are the controls at its right. */
export function ListHeading({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div className="flex items-center justify-between gap-4">
      <h3 className="min-w-0 font-semibold wrap-anywhere">{title}</h3>
      <div className="flex shrink-0 items-center gap-1">{children}</div>
    </div>
  );
}

/** Small print under a list. Lines that are empty or false are left out. */
export function Notes({ lines }: { lines: (string | false)[] }): ReactNode {
  const given = lines.filter(Boolean);
  if (given.length === 0) return null;
  return (
    <div className="text-[13px] text-muted">
      {given.map((line, index) => (
        <p key={index}>{line}</p>
      ))}
    </div>
  );
}
