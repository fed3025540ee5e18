import { getMessages } from 'next-intl/server';
import type { ReactNode } from 'react';
import type { Messages } from '@/messages/load';
import { AddMessages, type Sections } from './add-messages';

/** An area, or one section of it. */
type Namespace = { [Area in keyof Messages]: Area | `${Area}.${keyof Messages[Area] & string}` }[keyof Messages];

/** Sends the named messages to the client components inside it. Only `ui` reaches the browser without this. */
export async function ClientMessages({ of, children }: { of: Namespace[]; children: ReactNode }): Promise<ReactNode> {
  const all: Sections = await getMessages();
  const picked: Sections = {};
  for (const namespace of of) {
    const [area = '', section] = namespace.split('.');
    picked[area] = { ...picked[area], ...(section ? { [section]: all[area]?.[section] } : all[area]) };
  }
  return <AddMessages messages={picked}>{children}</AddMessages>;
}
