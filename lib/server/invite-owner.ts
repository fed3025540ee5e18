import type { AccountContext } from '@/lib/accounts/context';
import { createInvitation } from '@/lib/accounts/invitations';
import { hasOwner } from '@/lib/accounts/people';

/** Until there is an owner, the token of a link that creates one. Only who can read the server's output gets it. */
export async function inviteOwner(accounts: AccountContext): Promise<string | undefined> {
  if (await hasOwner(accounts)) return undefined;
  return (await createInvitation(accounts, { role: 'owner', note: '', resources: [] })).token;
}
