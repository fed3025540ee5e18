/** A channel's webhook on Discord. */
import { z } from 'zod';
import { readReply } from '@/lib/alerts/channels/post-json';
import type { Advice } from '@/lib/alerts/failure';
import { isSuccess, withQuery, type Chat } from './chat';

const MAX_LENGTH = 2000;
const SUPPRESS_EMBEDS = 4;

const discordMessage = z.object({ id: z.string() });
const discordError = z.object({ message: z.string(), retry_after: z.number().optional() });

const ADVICE: Record<number, Advice> = {
  401: 'webhook_gone',
  403: 'webhook_forbidden',
  404: 'webhook_gone',
  429: 'too_fast',
};

/** Other software has `/api/webhooks/` too, so away from Discord's hosts the id and token must be as long as its own. */
const PATH = /^\/api(\/v\d+)?\/webhooks\/\d+\/[\w-]+(\/slack)?\/?$/;
const RELAYED_PATH = /\/api(\/v\d+)?\/webhooks\/\d{17,20}\/[\w-]{60,}\/?$/;

/** The link to the dashboard is a line of its own, which a backslash would break. */
const escapeLine = (line: string): string =>
  /^https?:\/\/\S+$/.test(line) ? line : line.replace(/[\\*_~`|[\]<>]/g, '\\$&');

export const discord: Chat = {
  hasUrl: ({ hostname, pathname }) => (/(^|\.)discord(app)?\.com$/.test(hostname) ? PATH : RELAYED_PATH).test(pathname),
  escape: (text) => text.split('\n').map(escapeLine).join('\n'),
  fits: (text) => text.length <= MAX_LENGTH,
  request(content, to) {
    // Without `wait`, Discord reports no error for a message that it did not save.
    const url = withQuery(to.url, { wait: 'true' });
    // The same webhook in Slack's format, where mentions cannot be turned off.
    url.pathname = url.pathname.replace(/\/slack\/?$/, '');
    return { url, body: { content, allowed_mentions: { parse: [] }, flags: SUPPRESS_EMBEDS } };
  },
  outcome(response) {
    const { status } = response;
    if (isSuccess(response)) return status === 204 || readReply(discordMessage, response) ? 'delivered' : 'unknown';
    const error = readReply(discordError, response);
    if (!error) return 'unknown';
    return { code: String(status), words: error.message, advice: ADVICE[status], retryAfterSeconds: error.retry_after };
  },
};
