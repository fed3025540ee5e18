'use client';
import { useSyncExternalStore, type ReactNode } from 'react';
import { Button } from './button';
import { Form } from './form';
import { Notice } from './notice';
import type { Api } from './use-api';

interface ApiFormProps {
  api: Api;
  submitLabel: string;
  /** The form is cleared if this gives true. */
  onSubmit(fields: FormData): Promise<unknown>;
  children: ReactNode;
}

const neverChanges = (): (() => void) => () => {};

/** Cannot be sent before its script runs, when the browser would put the fields, passwords included, in the address. */
export function ApiForm({ api, submitLabel, onSubmit, children }: ApiFormProps): ReactNode {
  const isLive = useSyncExternalStore(
    neverChanges,
    () => true,
    () => false,
  );

  return (
    <Form onSubmit={onSubmit} className="grid max-w-xl gap-4">
      {children}
      <Notice tone="error">{api.error}</Notice>
      <Button type="submit" variant="primary" pending={api.pending} disabled={!isLive} className="justify-self-start">
        {submitLabel}
      </Button>
    </Form>
  );
}
