'use client';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import { useApi } from '@/components/ui/use-api';

interface TurnOnProps {
  siteId: string;
  setting: 'publicCounts' | 'publicTopPages' | 'fetchTitles';
  title: string;
  text: string;
  action: string;
}

/** Offers to turn on the setting that a card needs. */
export function TurnOn({ siteId, setting, title, text, action }: TurnOnProps): ReactNode {
  const api = useApi();
  return (
    <>
      <Notice title={title}>
        <p>{text}</p>
        <Button
          size="small"
          className="mt-2"
          pending={api.pending}
          onClick={() => api.call('PATCH', `/sites/${siteId}`, { [setting]: true })}
        >
          {action}
        </Button>
      </Notice>
      <Notice tone="error">{api.error}</Notice>
    </>
  );
}
