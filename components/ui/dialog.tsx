import { useId, type ComponentProps, type ReactNode } from 'react';
import { Form } from './form';

interface FormDialogProps extends Pick<ComponentProps<'dialog'>, 'ref' | 'onClose' | 'children'> {
  title: string;
  onSubmit(fields: FormData): unknown;
}

/** Open it with `showModal()`. It holds a form, so it cannot stand inside another. */
export function FormDialog({ title, onSubmit, children, ...rest }: FormDialogProps): ReactNode {
  const titleId = useId();
  return (
    <dialog
      aria-labelledby={titleId}
      className="panel m-auto w-[min(28rem,calc(100vw-2rem))] p-6 text-left whitespace-normal text-ink shadow-raised backdrop:bg-[rgb(10_16_15/0.55)]"
      {...rest}
    >
      <Form onSubmit={onSubmit} className="grid gap-4 wrap-anywhere">
        <h2 id={titleId} className="text-base font-semibold">
          {title}
        </h2>
        {children}
      </Form>
    </dialog>
  );
}
