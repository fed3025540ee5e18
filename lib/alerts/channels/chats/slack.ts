/** An incoming webhook of Slack. It takes 40,000 characters. */
import { z } from 'zod';
import { readReply } from '@/lib/alerts/channels/post-json';
import type { Advice } from '@/lib/alerts/failure';
import type { Chat } from './chat';

/** How Slack's other endpoints, and services that copy its format, say `ok`. */
const okInJson = z.object({ ok: z.literal(true) }).or(z.object({ success: z.literal(true) }));

const ADVICE: Record<number, Advice> = {
  403: 'webhook_forbidden',
  404: 'webhook_gone',
  410: 'webhook_gone',
  429: 'too_fast',
};

export const slack: Chat = {
  // A workflow's webhook, under /triggers/ or /workflows/, picks its own fields from Footfall's format.
  hasUrl: ({ hostname, pathname }) =>
    /^hooks\.slack(-gov)?\.com$/.test(hostname)
      ? pathname.startsWith('/services/')
      : /\/services\/T[A-Z\d]+\/B[A-Z\d]+\/\w/.test(pathname),
  escape: (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;'),
  request: (text, { url }) => ({ url, body: { text, mrkdwn: false, unfurl_links: false } }),
  outcome(response) {
    const { status, body } = response;
    // Slack answers with one word, such as `ok` or `channel_is_archived`.
    const word = body.toString().trim();
    if (status === 200 && (word === 'ok' || readReply(okInJson, response))) return 'delivered';
    return /^[a-z_]+$/.test(word) ? { code: String(status), words: word, advice: ADVICE[status] } : 'unknown';
  },
};
