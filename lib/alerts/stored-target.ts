/** A destination's target as the database holds it: encrypted, beside what is safe to show of it. */
import { decrypt, deriveKey, encrypt } from '@/lib/common/keys';
import type { Database } from '@/lib/db/database';
import { TELEGRAM_API, type Target } from './channels/channel';
import { readTargets, replaceTarget } from './store';

export interface EncryptedTarget {
  kind: Target['kind'];
  address: string;
  encrypted: string;
}

/** A plain one comes from a database or backup of before the encryption, until the server next starts. */
export type StoredTarget = EncryptedTarget | Target;

const keyFrom = (serverKey: string): string => deriveKey(serverKey, 'alert credentials');

/** Enough to tell targets apart. A webhook's path is left out, as many services put their secret there. */
export function addressOf(target: StoredTarget): string {
  if ('encrypted' in target) return target.address;
  switch (target.kind) {
    case 'telegram':
      return target.apiUrl === TELEGRAM_API ? target.chatId : `${target.chatId} (${new URL(target.apiUrl).host})`;
    case 'webhook':
      return new URL(target.url).origin;
    case 'smtp':
      return `${target.to.join(', ')} (${target.host}:${target.port})`;
  }
}

export function encryptTarget(serverKey: string, target: Target): EncryptedTarget {
  const encrypted = encrypt(keyFrom(serverKey), JSON.stringify(target));
  return { kind: target.kind, address: addressOf(target), encrypted };
}

/** Null for one that was encrypted under another server key. */
export function decryptTarget(serverKey: string, stored: StoredTarget): Target | null {
  return 'encrypted' in stored ? JSON.parse(decrypt(keyFrom(serverKey), stored.encrypted) ?? 'null') : stored;
}

/** Resolves to whether there were any. */
export async function encryptPlainTargets(db: Database, serverKey: string): Promise<boolean> {
  const plain = (await readTargets(db)).filter(({ target }) => !('encrypted' in JSON.parse(target)));
  for (const { id, target } of plain) {
    const encrypted = JSON.stringify(encryptTarget(serverKey, JSON.parse(target)));
    await replaceTarget(db, id, target, encrypted);
  }
  return plain.length > 0;
}

/** The names of the destinations whose targets this key does not open. */
export async function findUnreadable(db: Database, serverKey: string): Promise<string[]> {
  return (await readTargets(db))
    .filter(({ target }) => !decryptTarget(serverKey, JSON.parse(target)))
    .map(({ name }) => name);
}
