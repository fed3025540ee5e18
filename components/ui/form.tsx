import type { ComponentProps, FormEvent, ReactNode } from 'react';
import { rememberSentForm } from './field-labels';

interface FormProps extends Omit<ComponentProps<'form'>, 'onSubmit'> {
  /** The form is cleared if this gives, or resolves to, true. */
  onSubmit(fields: FormData): unknown;
}

/** A form that a script sends. `ApiForm` adds the usual layout, error and button, and `DraftForm` edits a record. */
export function Form({ onSubmit, ...rest }: FormProps): ReactNode {
  async function submit(event: FormEvent<HTMLFormElement>): Promise<void> {
    event.preventDefault();
    const form = event.currentTarget;
    rememberSentForm(form);
    if ((await onSubmit(new FormData(form))) === true) form.reset();
  }

  // Sent before its script runs, a "dialog" form goes nowhere. A plain one would put its fields in the address.
  return <form method="dialog" onSubmit={submit} {...rest} />;
}
