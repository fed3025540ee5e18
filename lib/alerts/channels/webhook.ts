/** Signed as the Standard Webhooks specification has it, so that receivers can verify with an existing library. */
import { createHmac } from 'node:crypto';
import { DeliveryError } from '@/lib/alerts/failure';
import type { Outgoing, SendOptions, WebhookTarget } from './channel';
import { relayedErrorCode } from './chats';
import { postJson } from './post-json';

export async function sendToWebhook(
  { url, secret }: WebhookTarget,
  { id, alert: { type, ...data }, createdAt, word }: Outgoing,
  options: SendOptions,
): Promise<void> {
  const { title, body } = await word();
  const payload = JSON.stringify({
    type,
    timestamp: createdAt.toISOString(),
    title,
    text: `${title}\n\n${body}`,
    data,
  });
  const seconds = Math.floor(options.now / 1000);
  const key = Buffer.from(secret.replace(/^whsec_/, ''), 'base64');
  const signature = createHmac('sha256', key).update(`${id}.${seconds}.${payload}`).digest('base64');
  const reply = await postJson(url, payload, options, {
    'webhook-id': id,
    'webhook-timestamp': String(seconds),
    'webhook-signature': `v1,${signature}`,
  });
  const { status, headers } = reply;
  const { host } = new URL(url);
  // The reply's body is never repeated: error pages tend to quote the path.
  if (status < 200 || status >= 300) {
    const cause = status >= 300 && status < 400 ? 'redirect' : 'http_status';
    throw new DeliveryError({ cause, host, code: String(status) }, Number(headers['retry-after']) || 0);
  }
  const code = relayedErrorCode(reply);
  if (code) throw new DeliveryError({ cause: 'error_in_reply', host, code });
}
