'use client';
import Link, { useLinkStatus } from 'next/link';
import { useRouter } from 'next/navigation';
import { useEffect, useRef, useTransition, type ComponentProps, type ReactNode } from 'react';
import { Button, buttonClass } from '@/components/ui/button';
import { Form } from '@/components/ui/form';
import { hrefWith, type View } from '@/lib/common/view';

/** globals.css fades the panels while one of these is on the page. */
const LOADING = <span data-loading hidden />;

function LinkProgress(): ReactNode {
  return useLinkStatus().pending && LOADING;
}

/** A link to another view of the same dashboard: the page keeps its place and its data until the new data is there. */
export function ViewLink({ children, ...rest }: ComponentProps<typeof Link>): ReactNode {
  return (
    <Link prefetch={false} scroll={false} {...rest}>
      {children}
      <LinkProgress />
    </Link>
  );
}

/** The same for a form: its fields become parameters of `view`. */
export function ViewForm({
  view,
  children,
  ...rest
}: Omit<ComponentProps<'form'>, 'onSubmit'> & { view: View }): ReactNode {
  const router = useRouter();
  const [pending, startTransition] = useTransition();
  const form = useRef<HTMLFormElement>(null);
  const href = hrefWith(view);
  const shownHref = useRef(href);

  // After Back, the fields must show the view's values again, not what was last typed.
  useEffect(() => {
    if (shownHref.current !== href) form.current?.reset();
    shownHref.current = href;
  }, [href]);

  function submit(data: FormData): void {
    const fields = [...data].map(([name, value]) => [name, String(value).trim()]);
    startTransition(() => router.push(hrefWith(view, Object.fromEntries(fields)), { scroll: false }));
  }

  return (
    <Form method="get" ref={form} onSubmit={submit} {...rest}>
      {children}
      {pending && LOADING}
    </Form>
  );
}

/** An arrow to the view before or after. Without one to go to, it is disabled. */
export function StepLink({
  href,
  label,
  children,
}: {
  href: string | null;
  label: string;
  children: ReactNode;
}): ReactNode {
  const look = { variant: 'ghost', size: 'icon' } as const;
  if (href === null)
    return (
      <Button {...look} aria-label={label} disabled>
        {children}
      </Button>
    );
  return (
    <ViewLink href={href} aria-label={label} title={label} className={buttonClass(look)}>
      {children}
    </ViewLink>
  );
}
