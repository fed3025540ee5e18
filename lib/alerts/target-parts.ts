/** The parts of a target that can change alone. None says where to connect, so stored credentials go nowhere new. */
import { invalid, RequestError } from '@/lib/common/errors';
import type { SmtpTarget, Target, TelegramTarget, WebhookFormat } from './channels/channel';
import { formatOf } from './channels/chats';

/** Those that are no secret. */
export interface ShownParts extends Partial<Pick<TelegramTarget, 'chatId'> & Pick<SmtpTarget, 'from' | 'to'>> {
  threadId?: number | null;
  format?: WebhookFormat;
}

/** Null takes a part away. */
export interface TargetParts extends ShownParts {
  botToken?: string;
  signingSecret?: string | null;
  user?: string;
  password?: string;
}

const PARTS: Record<Target['kind'], string[]> = {
  telegram: ['botToken', 'chatId', 'threadId'],
  webhook: ['format', 'signingSecret'],
  smtp: ['user', 'password', 'from', 'to'],
} satisfies Record<Target['kind'], (keyof TargetParts)[]>;

function refused(cause: string, message: string): RequestError {
  return new RequestError(400, 'invalid_request', message, undefined, { cause });
}

export function shownParts(target: Target): ShownParts {
  switch (target.kind) {
    case 'telegram':
      return { chatId: target.chatId, threadId: target.threadId ?? null };
    case 'webhook':
      return { format: formatOf(target) };
    case 'smtp':
      return { from: target.from, to: target.to };
  }
}

/** `target` is null where the stored one cannot be read. */
export function withParts(target: Target | null, parts: TargetParts): Target {
  if (!target) {
    throw refused(
      'credentials_unreadable',
      'The credentials cannot be read since HLL_SECRET changed. Give a whole target.',
    );
  }
  const foreign = Object.keys(parts).find((name) => !PARTS[target.kind].includes(name));
  if (foreign)
    throw invalid(`${foreign}: a ${target.kind} destination has none.`, { path: [foreign], rule: 'invalid' });
  const entries = Object.entries({ ...target, ...parts }).filter(([, value]) => value !== null);
  const changed = Object.fromEntries(entries) as unknown as Target;
  if (changed.kind === 'smtp' && !changed.user !== !changed.password) {
    throw refused('user_and_password', 'This destination does not sign in, so it needs both user and password.');
  }
  return changed;
}
