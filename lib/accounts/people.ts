import { notFound, OperatorError, RequestError } from '@/lib/common/errors';
import { resourceColumns, resourceOf, type Resource } from '@/lib/common/resource';
import { newId, newSecret } from '@/lib/common/secrets';
import { requireUnchanged, type Expected } from '@/lib/common/unchanged';
import type { Models } from '@/lib/db/database';
import type { Role } from './caller';
import type { AccountContext } from './context';
import { hashPassword } from './passwords';
import { listResources, requireAmong } from './resources';

export interface Person {
  id: string;
  email: string;
  role: Role;
  /** What a viewer may read. Empty for the owner and admins, who reach everything. */
  resources: Resource[];
}

export interface Membership {
  role: Exclude<Role, 'owner'>;
  resources: Resource[];
}

async function findPeople(models: Models, id?: string): Promise<Person[]> {
  const users = await models.user.findMany({
    where: { id },
    include: { grants: { orderBy: { id: 'asc' } } },
    orderBy: { createdAt: 'asc' },
  });
  return users.map(({ id, email, role, grants }) => ({
    id,
    email,
    role: role as Role,
    resources: grants.map(resourceOf),
  }));
}

export function listPeople(context: AccountContext): Promise<Person[]> {
  return findPeople(context.db.prisma);
}

export async function findPerson(context: AccountContext, id: string): Promise<Person | null> {
  return (await findPeople(context.db.prisma, id))[0] ?? null;
}

export async function hasOwner({ db }: AccountContext): Promise<boolean> {
  return (await db.prisma.user.count({ where: { role: 'owner' } })) > 0;
}

export async function replaceGrants(models: Models, userId: string, resources: readonly Resource[]): Promise<void> {
  await models.grant.deleteMany({ where: { userId } });
  await models.grant.createMany({
    data: resources.map((resource) => ({ id: newId(), userId, ...resourceColumns(resource) })),
  });
}

async function requireNotOwner(models: Models, id: string): Promise<void> {
  const user = await models.user.findUnique({ where: { id } });
  if (!user) throw notFound('person');
  if (user.role === 'owner') throw new RequestError(409, 'is_owner', 'The owner cannot be changed or removed.');
}

export async function changeMembership(
  context: AccountContext,
  id: string,
  changes: Partial<Membership>,
  expected?: Expected,
): Promise<Person> {
  await context.db.write(async (models) => {
    await requireNotOwner(models, id);
    // Written first, as it locks the row.
    await models.user.update({ where: { id }, data: { updatedAt: new Date(context.clock()) } });
    const [stored] = (await findPeople(models, id)) as [Person];
    requireUnchanged(stored, changes, expected);
    const { role, resources } = { ...stored, ...changes };
    await models.user.update({ where: { id }, data: { role } });
    await replaceGrants(models, id, role === 'viewer' ? requireAmong(resources, await listResources(models)) : []);
  });
  return (await findPerson(context, id)) as Person;
}

/** Their sessions and tokens go with them. */
export function removePerson({ db }: AccountContext, id: string): Promise<void> {
  return db.write(async (models) => {
    await requireNotOwner(models, id);
    await models.user.delete({ where: { id } });
  });
}

/** Gives the account a new random password, which it resolves to, and ends its sessions. */
export async function resetPassword(context: Pick<AccountContext, 'db' | 'clock'>, email: string): Promise<string> {
  const people = await findPeople(context.db.prisma);
  const person = people.find((candidate) => candidate.email === email.toLowerCase());
  if (!person) {
    const known = people.map((candidate) => candidate.email).join(', ') || 'none in this database';
    throw new OperatorError(`No account has the address ${email}. Accounts: ${known}.`);
  }
  const password = newSecret();
  const hash = await hashPassword(password);
  await context.db.write(async (models) => {
    const data = { password: hash, updatedAt: new Date(context.clock()) };
    await models.account.updateMany({ where: { userId: person.id }, data });
    await models.session.deleteMany({ where: { userId: person.id } });
  });
  return password;
}

/** What attempts on an account are counted under. It changes with the password, so that a reset lifts a lock-out. */
export async function throttleSubject({ db }: AccountContext, email: string): Promise<string> {
  const account = await db.prisma.account.findFirst({ where: { user: { email } }, select: { updatedAt: true } });
  return `account ${email} ${account?.updatedAt.getTime() ?? ''}`;
}
