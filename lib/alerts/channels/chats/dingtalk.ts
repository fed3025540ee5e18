/** A custom robot of DingTalk. It takes 20,000 bytes. */
import { createHmac } from 'node:crypto';
import type { Advice } from '@/lib/alerts/failure';
import { withQuery, type Chat } from './chat';
import { errcodeOutcome } from './errcode';

const ADVICE: Record<number, Advice> = {
  130101: 'too_fast',
  300001: 'webhook_gone',
  300005: 'webhook_gone',
  // One code for the keyword, the signature and the list of addresses alike.
  310000: 'security_settings',
  400013: 'webhook_gone',
  400101: 'webhook_gone',
  400102: 'webhook_gone',
  400106: 'webhook_gone',
  410100: 'too_fast',
};

function signature(secret: string, now: number): { timestamp: string; sign: string } {
  const timestamp = String(Math.floor(now));
  return { timestamp, sign: createHmac('sha256', secret).update(`${timestamp}\n${secret}`).digest('base64') };
}

export const dingtalk: Chat = {
  hasUrl: ({ pathname }) => pathname.endsWith('/robot/send'),
  // Text has no markup, and mentions only those whom the request lists apart.
  escape: (text) => text,
  request: (content, { url, signingSecret, now }) => ({
    url: signingSecret ? withQuery(url, signature(signingSecret, now)) : url,
    body: { msgtype: 'text', text: { content } },
  }),
  outcome: errcodeOutcome(ADVICE),
};
