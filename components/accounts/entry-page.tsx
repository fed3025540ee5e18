import type { ReactNode } from 'react';
import { Frame } from '@/components/frame/frame';
import { ClientMessages } from '@/components/i18n/client-messages';
import { Card } from '@/components/ui/card';
import { PageHeading } from '@/components/ui/page-heading';

interface EntryPageProps {
  title: string;
  description?: ReactNode;
  footnote?: ReactNode;
  children?: ReactNode;
}

/** A narrow page around one of the entry forms. */
export function EntryPage({ title, description, footnote, children }: EntryPageProps): ReactNode {
  return (
    <Frame width="form">
      <PageHeading title={title} description={description} />
      {children && (
        <ClientMessages of={['accounts']}>
          <Card>{children}</Card>
        </ClientMessages>
      )}
      {footnote && <p className="px-1 text-[13px] leading-relaxed text-muted">{footnote}</p>}
    </Frame>
  );
}
