import { createInvitation, invitationUrl } from '@/lib/accounts/invitations';
import { hasOwner } from '@/lib/accounts/people';
import type { Runtime } from './runtime';

/** Until there is an owner, prints a link that creates one. Only who can read the server's output can claim it. */
export async function announceSetup(runtime: Runtime, baseUrl: string): Promise<void> {
  const accounts = await runtime.accounts();
  if (await hasOwner(accounts)) return;
  const { token } = await createInvitation(accounts, { role: 'owner', note: '', resources: [] });
  console.log(`Create the owner’s account with this one-time link:\n\n  ${invitationUrl(baseUrl, token)}\n`);
}
