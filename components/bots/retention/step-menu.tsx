import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { ViewLink } from '@/components/dashboard/view-link';
import { buttonClass } from '@/components/ui/button';
import { menuItemClass } from '@/components/ui/menu-item';
import { Popover } from '@/components/ui/popover';
import type { FunnelData } from '@/lib/bots/dashboard/retention-data';
import { PLAIN_STEPS, STEP_FACETS, type FunnelStep } from '@/lib/bots/model/funnel-steps';
import { useStepLabel } from './use-step-label';

interface StepMenuProps {
  choices: FunnelData['choices'];
  /** The view with this step chosen. Undefined leaves the step out of the menu. */
  hrefOf(step: FunnelStep): string | undefined;
  children: ReactNode;
}

export function StepMenu({ choices, hrefOf, children }: StepMenuProps): ReactNode {
  const t = useTranslations('retention.funnel.groups');
  const labelOf = useStepLabel();
  const links = (steps: FunnelStep[]): ReactNode[] =>
    steps.flatMap((step) => {
      const href = hrefOf(step);
      if (href === undefined) return [];
      return (
        <ViewLink key={step.text} href={href} className={menuItemClass()}>
          <span className="min-w-0 py-1 wrap-anywhere">{'name' in step ? step.name : labelOf(step)}</span>
        </ViewLink>
      );
    });
  const groups = STEP_FACETS.map((facet) => ({ facet, items: links(choices[facet]) }));
  return (
    <Popover
      trigger={children}
      triggerClassName={buttonClass({ size: 'small' })}
      className="max-h-80 w-64 overflow-y-auto p-1.5"
    >
      {links(PLAIN_STEPS.map((type) => ({ text: type, type })))}
      {groups
        .filter(({ items }) => items.length > 0)
        .map(({ facet, items }) => (
          <div key={facet} role="group" aria-label={t(facet)}>
            <p className="px-2.5 pt-2.5 pb-1 text-xs font-medium text-muted">{t(facet)}</p>
            {items}
          </div>
        ))}
    </Popover>
  );
}
