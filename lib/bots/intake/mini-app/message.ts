import { z } from 'zod';
import type { AppRefusal } from '@/lib/bots/model/refusal';
import { Refusal } from '@/lib/common/refusal';
import { parseJson } from '@/lib/http/body';
import {
  APP_EVENT_NAME,
  APP_EVENT_NAME_RULE,
  LAUNCH,
  MAX_EVENTS_IN_MESSAGE,
  type AppMessage,
} from '@/lib/protocol/mini-app';

export const MAX_APP_MESSAGE_BYTES = 16 * 1024;

const event = z.strictObject(
  {
    id: z
      .string()
      .regex(/^[\w-]{1,64}$/, 'must be 1 to 64 letters, digits, _ or -')
      .describe('Counts once for this user, for 48 hours.'),
    name: z
      .string()
      .refine((name) => APP_EVENT_NAME.test(name), APP_EVENT_NAME_RULE)
      .refine((name) => name !== LAUNCH, `must not be "${LAUNCH}"`)
      .describe(`Counted as the kind \`app:NAME\`. It ${APP_EVENT_NAME_RULE}.`),
  },
  'must be an object with only id and name. A browser may send no amount, as any user could forge one',
);

export const appMessage = z.strictObject(
  {
    initData: z.string('must be text').describe('Telegram’s launch data, without `hash`.'),
    launch: z.boolean().optional().describe('Counts the launch itself, once.'),
    events: z.array(event).max(MAX_EVENTS_IN_MESSAGE, `may hold up to ${MAX_EVENTS_IN_MESSAGE} events`).optional(),
  },
  'must be an object with only initData, launch and events',
);

/** The refusal never quotes the message. */
export function readMessage(body: Uint8Array): AppMessage | AppRefusal {
  let value: unknown;
  try {
    value = parseJson(body);
  } catch (error) {
    return new Refusal('app_malformed', (error as Error).message);
  }
  const { data, error } = appMessage.safeParse(value);
  if (data) return data;
  const [issue] = error.issues;
  return new Refusal('app_malformed', `${issue?.path.join('.') || 'The body'}: ${issue?.message}.`);
}
