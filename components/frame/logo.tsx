import type { ReactNode } from 'react';

export function Logo(): ReactNode {
  return (
    <span className="inline-flex items-center gap-2 text-[15px] font-semibold tracking-tight">
      <svg viewBox="0 0 32 32" aria-hidden className="size-6.5">
        <rect width="32" height="32" rx="9" className="fill-accent" />
        <g className="fill-on-accent">
          <rect x="8" y="11" width="6.5" height="9.5" rx="3.25" />
          <circle cx="11.25" cy="24" r="2.4" />
          <rect x="17.5" y="5.5" width="6.5" height="9.5" rx="3.25" />
          <circle cx="20.75" cy="18.5" r="2.4" />
        </g>
      </svg>
      Footfall
    </span>
  );
}
