import { z } from 'zod';
import { readReply } from '@/lib/alerts/channels/post-json';
import type { Advice } from '@/lib/alerts/failure';
import { isSuccess, type Chat } from './chat';

const errcodeReply = z.object({
  errcode: z.union([
    z.number(),
    z
      .string()
      .regex(/^-?\d{1,10}$/)
      .transform(Number),
  ]),
  errmsg: z.string().default(''),
});

/** Both services hold back a bot that sends over 20 messages a minute, DingTalk for this long. */
const THROTTLED_SECONDS = 600;

/** DingTalk and WeCom answer 200 to everything, with an `errcode` that is 0 for a message they took. */
export function errcodeOutcome(adviceByCode: Record<number, Advice>): Chat['outcome'] {
  return (response) => {
    const reply = readReply(errcodeReply, response);
    if (!reply?.errcode) return reply && isSuccess(response) ? 'delivered' : 'unknown';
    const advice = adviceByCode[reply.errcode];
    const retryAfterSeconds = advice === 'too_fast' ? THROTTLED_SECONDS : 0;
    return { code: String(reply.errcode), words: reply.errmsg, advice, retryAfterSeconds };
  };
}
