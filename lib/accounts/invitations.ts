import { notFound, RequestError } from '@/lib/common/errors';
import type { Resource } from '@/lib/common/resource';
import { hashSecret, newId, newSecret } from '@/lib/common/secrets';
import { isUniqueViolation } from '@/lib/db/prisma-errors';
import { MS_PER_DAY } from '@/lib/protocol/day';
import type { Role } from './caller';
import type { AccountContext } from './context';
import { hashPassword } from './passwords';
import { replaceGrants } from './people';
import { among, listResources, requireAmong } from './resources';

const INVITATION_DAYS = 7;

/** Every owner gets this id, so that of two set-up links used at once the database lets one through. */
const OWNER_ID = 'owner';

export interface Invitation {
  id: string;
  role: Role;
  note: string;
  resources: Resource[];
  expiresAt: string;
}

export interface NewAccount {
  email: string;
  password: string;
}

function toInvitation(row: { id: string; role: string; note: string; resources: string; expiresAt: Date }): Invitation {
  const { id, role, note, resources, expiresAt } = row;
  return { id, role: role as Role, note, resources: JSON.parse(resources), expiresAt: expiresAt.toISOString() };
}

export async function createInvitation(
  { db, clock }: AccountContext,
  { role, note, resources }: Pick<Invitation, 'role' | 'note' | 'resources'>,
): Promise<Invitation & { token: string }> {
  const token = newSecret();
  const now = new Date(clock());
  const row = await db.write(async (models) => {
    const granted = role === 'viewer' ? requireAmong(resources, await listResources(models)) : [];
    await models.invitation.deleteMany({ where: { expiresAt: { lte: now } } });
    return models.invitation.create({
      data: {
        id: newId(),
        tokenHash: hashSecret(token),
        role,
        note,
        resources: JSON.stringify(granted),
        createdAt: now,
        expiresAt: new Date(now.getTime() + INVITATION_DAYS * MS_PER_DAY),
      },
    });
  });
  return { ...toInvitation(row), token };
}

export async function listInvitations({ db, clock }: AccountContext): Promise<Invitation[]> {
  const where = { role: { not: 'owner' }, expiresAt: { gt: new Date(clock()) } };
  return (await db.prisma.invitation.findMany({ where, orderBy: { createdAt: 'asc' } })).map(toInvitation);
}

export async function findInvitation({ db, clock }: AccountContext, token: string): Promise<Invitation | null> {
  const where = { tokenHash: hashSecret(token), expiresAt: { gt: new Date(clock()) } };
  const row = await db.prisma.invitation.findFirst({ where });
  return row && toInvitation(row);
}

export async function revokeInvitation({ db }: AccountContext, id: string): Promise<void> {
  const { count } = await db.prisma.invitation.deleteMany({ where: { id } });
  if (!count) throw notFound('invitation');
}

function spentLink(): RequestError {
  return new RequestError(410, 'link_expired', 'This link has been used, has expired or was withdrawn.');
}

/** Uses up the link and creates the account, or does neither. */
export async function acceptInvitation(context: AccountContext, token: string, account: NewAccount): Promise<void> {
  const invitation = await findInvitation(context, token);
  if (!invitation) throw spentLink();
  const { role } = invitation;
  const password = await hashPassword(account.password);
  const userId = role === 'owner' ? OWNER_ID : newId();
  const times = { createdAt: new Date(context.clock()), updatedAt: new Date(context.clock()) };
  try {
    await context.db.write(async (models) => {
      const { count } = await models.invitation.deleteMany({
        where: role === 'owner' ? { role } : { id: invitation.id },
      });
      if (!count) throw spentLink();
      await models.user.create({ data: { id: userId, name: '', email: account.email, role, ...times } });
      await models.account.create({
        data: { id: newId(), userId, accountId: userId, providerId: 'credential', password, ...times },
      });
      await replaceGrants(models, userId, among(invitation.resources, await listResources(models)));
    });
  } catch (error) {
    if (!isUniqueViolation(error)) throw error;
    const isEmailTaken = await context.db.prisma.user.count({ where: { email: account.email } });
    throw isEmailTaken
      ? new RequestError(409, 'email_taken', 'An account has this email address already.')
      : spentLink();
  }
}
