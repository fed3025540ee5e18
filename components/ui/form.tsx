import type { ComponentProps, FormEvent, ReactNode } from 'react';

interface FormProps extends Omit<ComponentProps<'form'>, 'onSubmit'> {
  /** The form is cleared if this gives, or resolves to, true. */
  onSubmit(fields: FormData): unknown;
}

/** A form that a script sends. `ApiForm` adds the usual layout, error and button. */
export function Form({ onSubmit, ...rest }: FormProps): ReactNode {
  async function submit(event: FormEvent<HTMLFormElement>): Promise<void> {
    event.preventDefault();
    const form = event.currentTarget;
    if ((await onSubmit(new FormData(form))) === true) form.reset();
  }

  return <form onSubmit={submit} {...rest} />;
}
