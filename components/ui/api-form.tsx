'use client';
import type { ReactNode } from 'react';
import { Button } from './button';
import { Form } from './form';
import { Notice } from './notice';
import type { Api } from './use-api';
import { useIsLive } from './use-is-live';

interface ApiFormProps {
  api: Api;
  submitLabel: string;
  /** The form is cleared if this gives true. */
  onSubmit(fields: FormData): Promise<unknown>;
  children: ReactNode;
}

/** A form that adds something or acts once. */
export function ApiForm({ api, submitLabel, onSubmit, children }: ApiFormProps): ReactNode {
  const isLive = useIsLive();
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
