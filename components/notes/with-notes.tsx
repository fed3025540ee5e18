import type { ReactNode } from 'react';
import { ClientMessages } from '@/components/i18n/client-messages';
import { NotesProvider, type DashboardNotes } from './notes-context';

/** Every trend chart inside marks the notes, where its points have `dates`. */
export function WithNotes(props: DashboardNotes & { children: ReactNode }): ReactNode {
  return (
    <ClientMessages of={['notes']}>
      <NotesProvider {...props} />
    </ClientMessages>
  );
}
