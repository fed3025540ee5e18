/** Stands in for Telegram, with a key pair of the tests' own. */
import { createPrivateKey, createPublicKey, sign } from 'node:crypto';

export const TELEGRAM_ID = 7_000_000_001;
export const HASH = 'feedc0de'.repeat(8);

const PKCS8_ED25519_PREFIX = '302e020100300506032b657004220420';

/** From a fixed seed, so that a server started by one process takes what another signs. */
export function keyPair(seed: number) {
  const der = Buffer.concat([Buffer.from(PKCS8_ED25519_PREFIX, 'hex'), Buffer.alloc(32, seed)]);
  const privateKey = createPrivateKey({ key: der, format: 'der', type: 'pkcs8' });
  const { x } = createPublicKey(privateKey).export({ format: 'jwk' });
  return { privateKey, publicHex: Buffer.from(x!, 'base64url').toString('hex') };
}

const OWN_KEYS = keyPair(1);
export const MINI_APP_ENV = { FOOTFALL_TELEGRAM_KEYS: OWN_KEYS.publicHex };

export function signFields(fields: Record<string, string>, { telegramId = TELEGRAM_ID, keys = OWN_KEYS } = {}) {
  const lines = Object.keys(fields)
    .sort()
    .map((name) => `${name}=${fields[name]}`);
  const text = `${telegramId}:WebAppData\n${lines.join('\n')}`;
  const signature = sign(null, Buffer.from(text), keys.privateKey).toString('base64url');
  return Object.entries({ ...fields, signature, hash: HASH })
    .map(([name, value]) => `${name}=${encodeURIComponent(value)}`)
    .join('&');
}

/** Launch data as Telegram gives it to an app. `at` is in milliseconds. */
export function launchData(user: number, at: number, { profile = {}, fields = {}, ...signer } = {}) {
  const person = JSON.stringify({ id: user, first_name: 'Ж + a&b=c ?#/"', ...profile }).replaceAll('/', '\\/');
  return signFields({ user: person, chat_type: 'sender', auth_date: String(Math.floor(at / 1000)), ...fields }, signer);
}

/** What Telegram adds to an app's address. */
export function launchParameters(initData: string) {
  return `tgWebAppData=${encodeURIComponent(initData)}&tgWebAppVersion=9.0&tgWebAppPlatform=android`;
}
