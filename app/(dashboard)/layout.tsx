import type { ReactNode } from 'react';
import { Frame } from '@/components/frame/frame';
import { KeepFresh } from '@/components/frame/keep-fresh';
import { MemberMenu, MemberNavigation, type Destination } from '@/components/frame/member-navigation';
import { SignInAgain } from '@/components/frame/sign-in-again';
import { isPermitted } from '@/lib/accounts/caller';
import { requireMember } from '@/lib/server/page-access';

export default async function DashboardLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const caller = await requireMember();
  const destinations: Destination[] = ['home'];
  if (isPermitted(caller, 'admin')) destinations.push('alerts');
  if (isPermitted(caller, 'owner')) destinations.push('people');
  return (
    <Frame
      navigation={<MemberNavigation destinations={destinations} />}
      menu={<MemberMenu destinations={destinations} />}
    >
      <KeepFresh />
      <SignInAgain>{children}</SignInAgain>
    </Frame>
  );
}
