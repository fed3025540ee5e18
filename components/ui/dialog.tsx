import { useTranslations } from 'next-intl';
import { useId, type ComponentProps, type ReactNode } from 'react';
import { Button } from './button';
import { Form } from './form';
import { Notice } from './notice';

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

interface DialogFooterProps extends Pick<ComponentProps<typeof Button>, 'variant' | 'pending' | 'disabled'> {
  /** On the button that sends the form. */
  label: string;
  error: ReactNode;
}

/** Ends a `FormDialog` with its error, Cancel and the button that sends it. */
export function DialogFooter({ label, error, variant = 'primary', ...state }: DialogFooterProps): ReactNode {
  const t = useTranslations('ui');
  return (
    <>
      <Notice tone="error">{error}</Notice>
      <div className="flex justify-end gap-2">
        <Button onClick={({ currentTarget }) => currentTarget.closest('dialog')?.close()}>{t('cancel')}</Button>
        <Button type="submit" variant={variant} {...state}>
          {label}
        </Button>
      </div>
    </>
  );
}
