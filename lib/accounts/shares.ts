import { notFound, RequestError } from '@/lib/common/errors';
import { resourceColumns, resourceOf, type Resource } from '@/lib/common/resource';
import { hashSecret, matchesHash, newId } from '@/lib/common/secrets';
import type { Models } from '@/lib/db/database';
import { hashPassword, verifyPassword } from './passwords';
import type { AccountStore } from './store';

const MAX_SHARES = 100;
const UNLOCK_SECONDS = 30 * 86_400;

export interface ShareLink {
  id: string;
  name: string;
  hasPassword: boolean;
  /** Null for a link made under another HLL_SECRET: it still opens, but cannot be shown again. */
  url: string | null;
  createdAt: string;
}

export interface Share {
  id: string;
  resource: Resource;
  passwordHash: string | null;
}

/** Derived rather than stored, so that the owner can copy a link again while the database holds only its hash. */
function tokenOf({ derive }: AccountStore, id: string): string {
  return derive(`share ${id}`).slice(0, 32);
}

function toLink(
  store: AccountStore,
  baseUrl: string,
  row: { id: string; name: string; tokenHash: string; passwordHash: string | null; createdAt: Date },
): ShareLink {
  const token = tokenOf(store, row.id);
  return {
    id: row.id,
    name: row.name,
    hasPassword: row.passwordHash !== null,
    url: matchesHash(token, row.tokenHash) ? `${baseUrl}/share/${token}` : null,
    createdAt: row.createdAt.toISOString(),
  };
}

async function requireResource(models: Models, { kind, id }: Resource): Promise<void> {
  const count = kind === 'site' ? models.site.count({ where: { id } }) : models.bot.count({ where: { id } });
  if (!(await count)) throw notFound(kind);
}

export async function createShare(
  store: AccountStore,
  resource: Resource,
  { name = '', password }: { name?: string; password?: string | null },
  baseUrl: string,
): Promise<ShareLink & { url: string }> {
  const id = newId();
  const columns = resourceColumns(resource);
  const passwordHash = password ? await hashPassword(password) : null;
  const row = await store.db.write(async (models) => {
    await requireResource(models, resource);
    if ((await models.share.count({ where: columns })) >= MAX_SHARES) {
      throw new RequestError(
        409,
        'limit_reached',
        `This ${resource.kind} has ${MAX_SHARES} share links. Revoke one first.`,
      );
    }
    const tokenHash = hashSecret(tokenOf(store, id));
    return models.share.create({
      data: { id, tokenHash, name, passwordHash, createdAt: new Date(store.clock()), ...columns },
    });
  });
  return toLink(store, baseUrl, row) as ShareLink & { url: string };
}

export async function listShares(store: AccountStore, resource: Resource, baseUrl: string): Promise<ShareLink[]> {
  await requireResource(store.db.prisma, resource);
  const rows = await store.db.prisma.share.findMany({
    where: resourceColumns(resource),
    orderBy: { createdAt: 'asc' },
  });
  return rows.map((row) => toLink(store, baseUrl, row));
}

export async function revokeShare({ db }: AccountStore, resource: Resource, id: string): Promise<void> {
  const { count } = await db.prisma.share.deleteMany({ where: { id, ...resourceColumns(resource) } });
  if (!count) throw notFound('share link');
}

export async function findShare({ db }: AccountStore, token: string): Promise<Share | null> {
  const row = await db.prisma.share.findUnique({ where: { tokenHash: hashSecret(token) } });
  return row && { id: row.id, resource: resourceOf(row), passwordHash: row.passwordHash };
}

/** `name=value` of the cookie that shows a link's password was given. It is the same for everyone who gave it. */
function unlockCookie({ derive }: AccountStore, { id, passwordHash }: Share): string {
  return `footfall.share.${id}=${derive(`unlock ${id} ${passwordHash}`)}`;
}

export function isUnlocked(store: AccountStore, share: Share, headers: Headers): boolean {
  if (!share.passwordHash) return true;
  const expected = hashSecret(unlockCookie(store, share));
  return (headers.get('cookie') ?? '').split(';').some((cookie) => matchesHash(cookie.trim(), expected));
}

/** Resolves to a Set-Cookie value. */
export async function unlockShare(
  store: AccountStore,
  share: Share,
  password: string,
  isHttps: boolean,
): Promise<string> {
  if (share.passwordHash && !(await verifyPassword(password, share.passwordHash))) {
    throw new RequestError(403, 'wrong_password', 'The password is wrong.');
  }
  const attributes = `Path=/; Max-Age=${UNLOCK_SECONDS}; HttpOnly; SameSite=Lax${isHttps ? '; Secure' : ''}`;
  return `${unlockCookie(store, share)}; ${attributes}`;
}
