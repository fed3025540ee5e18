import type { ReactNode } from 'react';
import { segmentClass, SEGMENTS_CLASS } from '@/components/ui/segments';
import { ViewLink } from './view-link';

interface ViewTabsProps {
  label: string;
  tabs: { label: string; href: string; selected: boolean }[];
}

/** A choice among a few views, kept in the URL. */
export function ViewTabs({ label, tabs }: ViewTabsProps): ReactNode {
  return (
    <div role="group" aria-label={label} className={SEGMENTS_CLASS}>
      {tabs.map((tab) => (
        <ViewLink
          key={tab.label}
          href={tab.href}
          aria-current={tab.selected || undefined}
          className={segmentClass(tab.selected)}
        >
          {tab.label}
        </ViewLink>
      ))}
    </div>
  );
}
