import { useId, type ReactNode } from 'react';
import { classes } from './classes';

interface CardProps {
  title?: ReactNode;
  description?: ReactNode;
  /** Controls at the right of the title. */
  actions?: ReactNode;
  id?: string;
  className?: string;
  children?: ReactNode;
}

/** With a title it is a region of that name. Its children stack with an even gap. */
export function Card({ title, description, actions, id, className, children }: CardProps): ReactNode {
  const titleId = useId();
  return (
    <section
      id={id}
      aria-labelledby={title ? titleId : undefined}
      className={classes('panel flex scroll-mt-4 flex-col gap-4 p-4 sm:px-6 sm:py-5', className)}
    >
      {title && (
        <div>
          <div className="flex min-h-8 flex-wrap items-center justify-between gap-x-4 gap-y-1">
            <h2 id={titleId} className="text-base font-semibold tracking-tight wrap-anywhere">
              {title}
            </h2>
            {actions && <div className="flex flex-wrap items-center gap-1">{actions}</div>}
          </div>
          {description && <p className="max-w-3xl leading-relaxed text-muted">{description}</p>}
        </div>
      )}
      {children}
    </section>
  );
}
