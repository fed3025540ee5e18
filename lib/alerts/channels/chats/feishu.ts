/** A custom bot of Feishu or Lark. It takes 20 KB. */
import { createHmac } from 'node:crypto';
import { z } from 'zod';
import { readReply } from '@/lib/alerts/channels/post-json';
import type { Advice } from '@/lib/alerts/failure';
import { isSuccess, type Chat } from './chat';

const feishuReply = z.union([
  z.object({ code: z.number(), msg: z.string().default('') }),
  // All that older installations say of a success.
  z.object({ StatusCode: z.literal(0) }).transform(() => ({ code: 0, msg: '' })),
]);

const ADVICE: Record<number, Advice> = {
  11232: 'too_fast',
  19001: 'webhook_gone',
  19021: 'signature',
  19022: 'allowed_addresses',
  19024: 'keyword',
};

/** The time and the secret make the key, and what is signed is empty. */
function signature(secret: string, now: number): { timestamp: string; sign: string } {
  const timestamp = String(Math.floor(now / 1000));
  return { timestamp, sign: createHmac('sha256', `${timestamp}\n${secret}`).digest('base64') };
}

export const feishu: Chat = {
  hasUrl: ({ pathname }) => pathname.includes('/open-apis/bot/v2/hook/'),
  // Text has `<at>` tags and `[links](…)`, and no way to escape them, so full-width signs stand in.
  escape: (text) => text.replaceAll('<', '＜').replaceAll('](', ']（'),
  request: (text, { url, signingSecret, now }) => ({
    url,
    body: { ...(signingSecret && signature(signingSecret, now)), msg_type: 'text', content: { text } },
  }),
  outcome(response) {
    const reply = readReply(feishuReply, response);
    if (reply?.code) return { code: String(reply.code), words: reply.msg, advice: ADVICE[reply.code] };
    return reply && isSuccess(response) ? 'delivered' : 'unknown';
  },
};
