/** A group robot of WeCom. */
import type { Chat } from './chat';
import { errcodeOutcome } from './errcode';

const MAX_BYTES = 2048;

export const wecom: Chat = {
  hasUrl: ({ pathname }) => pathname.endsWith('/cgi-bin/webhook/send'),
  // Text has `<@mentions>`, and no way to escape them, so a full-width sign stands in.
  escape: (text) => text.replaceAll('<', '＜'),
  fits: (text) => Buffer.byteLength(text) <= MAX_BYTES,
  request: (content, { url }) => ({ url, body: { msgtype: 'text', text: { content } } }),
  outcome: errcodeOutcome({ 45009: 'too_fast', 93000: 'webhook_gone' }),
};
