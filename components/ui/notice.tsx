import { CircleAlert, CircleCheck, Info, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { classes } from './classes';

const TONES = {
  info: { Icon: Info, box: 'bg-sunken', icon: 'text-muted' },
  success: { Icon: CircleCheck, box: 'bg-good-soft', icon: 'text-good' },
  warning: { Icon: TriangleAlert, box: 'bg-warn-soft', icon: 'text-warn' },
  error: { Icon: CircleAlert, box: 'bg-bad-soft', icon: 'text-bad' },
};

interface NoticeProps {
  tone?: keyof typeof TONES;
  title?: ReactNode;
  className?: string;
  children?: ReactNode;
}

/** Renders nothing when empty, so `<Notice tone="error">{api.error}</Notice>` needs no condition. */
export function Notice({ tone = 'info', title, className, children }: NoticeProps): ReactNode {
  if (!title && !children) return null;
  const { Icon, box, icon } = TONES[tone];
  return (
    <div
      role={tone === 'error' ? 'alert' : 'status'}
      className={classes('flex gap-2.5 rounded-xl border border-ink/5 px-3.5 py-3', box, className)}
    >
      <Icon className={classes('mt-[3px] size-4 shrink-0', icon)} />
      <div className="min-w-0 flex-1 leading-relaxed wrap-anywhere">
        {title && <p className="font-medium">{title}</p>}
        {children}
      </div>
    </div>
  );
}
