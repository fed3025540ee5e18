/**
 * Checks a Mini App's launch data as Telegram's "Validating data for Third-Party Use" describes, which needs the bot's
 * number and not its token. No message quotes the data.
 */
import { createHash, createPublicKey, verify, type KeyObject } from 'node:crypto';
import { z } from 'zod';
import type { AppRefusal } from '@/lib/bots/model/refusal';
import { Refusal } from '@/lib/common/refusal';
import { MS_PER_DAY } from '@/lib/protocol/day';

/** With the next, under the 48 hours of a duplicate mark: a launch is refused before it could count again. */
const MAX_AGE_MS = MS_PER_DAY;
/** How far this server's clock may be behind Telegram's. */
const MAX_AHEAD_MS = MS_PER_DAY / 24;

const UNSIGNED_FIELDS = ['hash', 'signature'];

/** All that is taken from the data. */
export interface Launch {
  /** The same however the data is ordered or encoded. */
  id: string;
  user: number;
  startParam?: string;
  language?: string;
  premium: boolean;
}

const userField = z.object({
  id: z.int().positive(),
  language_code: z.string().optional(),
  is_premium: z.boolean().optional(),
});

export function publicKeyOf(hex: string): KeyObject {
  const x = Buffer.from(hex, 'hex').toString('base64url');
  return createPublicKey({ key: { kty: 'OKP', crv: 'Ed25519', x }, format: 'jwk' });
}

/** Undefined where other fields could give the same text, as the signature would then hold for those too. */
function signedText(fields: URLSearchParams, telegramId: number): Buffer | undefined {
  const names = [...fields.keys()].filter((name) => !UNSIGNED_FIELDS.includes(name)).sort();
  if (new Set(names).size < names.length || names.some((name) => /[=\n]/.test(name))) return undefined;
  const lines = names.map((name) => `${name}=${fields.get(name)}`);
  if (lines.some((line) => line.includes('\n'))) return undefined;
  return Buffer.from([`${telegramId}:WebAppData`, ...lines].join('\n'));
}

function checkAge(authDate: string | null, now: number): AppRefusal | undefined {
  if (!authDate || !/^\d+$/.test(authDate)) return new Refusal('app_malformed', 'The launch data has no auth_date.');
  const age = now - Number(authDate) * 1000;
  if (age > MAX_AGE_MS) return new Refusal('app_expired', 'The launch is over 24 hours old. Open the Mini App again.');
  if (age >= -MAX_AHEAD_MS) return undefined;
  return new Refusal('app_expired', 'The launch is over an hour in the future. Check the clock of Footfall’s server.');
}

function readUser(json: string | null): z.output<typeof userField> | undefined {
  try {
    return userField.parse(JSON.parse(json ?? ''));
  } catch {
    return undefined;
  }
}

export function readLaunch(
  initData: string,
  telegramId: number,
  keys: readonly KeyObject[],
  now: number,
): Launch | AppRefusal {
  const fields = new URLSearchParams(initData);
  const signature = Buffer.from(fields.get('signature') ?? '', 'base64url');
  if (!signature.length) {
    return new Refusal(
      'app_unsigned',
      'The launch data has no signature, so it is not from Telegram, or was cut short.',
    );
  }
  const text = signedText(fields, telegramId);
  if (!text || !keys.some((key) => verify(null, text, key, signature))) {
    return new Refusal(
      'app_wrong_signature',
      'Telegram did not sign this launch for this bot. Check the bot’s number on its Install page. ' +
        'Telegram’s test environment needs FOOTFALL_TELEGRAM_KEYS.',
    );
  }
  const wrongAge = checkAge(fields.get('auth_date'), now);
  if (wrongAge) return wrongAge;
  const user = readUser(fields.get('user'));
  if (!user) return new Refusal('app_malformed', 'The launch data names no user.');
  return {
    id: createHash('sha256').update(text).digest('base64url'),
    user: user.id,
    startParam: fields.get('start_param') ?? undefined,
    language: user.language_code,
    premium: user.is_premium === true,
  };
}
