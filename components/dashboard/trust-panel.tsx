import { ArrowDown, ArrowUp } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Card } from '@/components/ui/card';

export interface Cause {
  title: string;
  text: ReactNode;
  /** How large it is here, where the data tells. Otherwise the panel says that it is unknown. */
  size?: string;
}

interface TrustPanelProps {
  description?: ReactNode;
  over: Cause[];
  under: Cause[];
  /** Under the two lists. */
  more?: ReactNode;
  /** What applies to both directions. */
  children?: ReactNode;
}

/** Its anchor is `#trust`. */
export function TrustPanel({ description, over, under, more, children }: TrustPanelProps): ReactNode {
  const t = useTranslations('ui.trust');
  return (
    <Card id="trust" title={t('title')} description={description}>
      <div className="grid gap-x-12 gap-y-6 md:grid-cols-2">
        <Causes icon={<ArrowUp />} title={t('over')} hint={t('overHint')} causes={over} />
        <Causes icon={<ArrowDown />} title={t('under')} hint={t('underHint')} causes={under} />
      </div>
      {more}
      {children && (
        <div className="space-y-2 rounded-xl bg-sunken p-4 text-[13px] leading-relaxed text-muted">{children}</div>
      )}
    </Card>
  );
}

function Causes({
  icon,
  title,
  hint,
  causes,
}: {
  icon: ReactNode;
  title: string;
  hint: string;
  causes: Cause[];
}): ReactNode {
  const t = useTranslations('ui.trust');
  return (
    <div>
      <h3 className="flex items-center gap-2 pb-3 font-semibold">
        <span className="grid size-6 place-items-center rounded-full bg-warn-soft text-warn [&_svg]:size-3.5">
          {icon}
        </span>
        {title} <span className="font-normal text-muted">{hint}</span>
      </h3>
      <ul>
        {causes.map((cause) => (
          <li key={cause.title} className="border-t py-2.5">
            <p className="flex items-baseline justify-between gap-4">
              <span className="font-medium">{cause.title}</span>
              <span
                className={
                  cause.size
                    ? 'text-right text-[13px] font-semibold text-accent tabular-nums'
                    : 'shrink-0 text-xs text-muted'
                }
              >
                {cause.size ?? t('unknown')}
              </span>
            </p>
            <p className="mt-0.5 text-[13px] leading-relaxed text-muted">{cause.text}</p>
          </li>
        ))}
      </ul>
    </div>
  );
}
