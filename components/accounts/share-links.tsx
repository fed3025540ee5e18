import type { ReactNode } from 'react';
import { ClientMessages } from '@/components/i18n/client-messages';
import { ShareLinksCard, type ShareLinksProps } from './share-links-card';

/** The card for a site's or a bot's settings page, with the messages it needs. */
export function ShareLinks(props: ShareLinksProps): ReactNode {
  return (
    <ClientMessages of={['accounts']}>
      <ShareLinksCard {...props} />
    </ClientMessages>
  );
}
