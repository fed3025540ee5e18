/** Signed as the Standard Webhooks specification has it, so that receivers can verify with an existing library. */
import { createHmac } from 'node:crypto';
import { DeliveryError, type Outgoing, type SendOptions, type WebhookTarget } from './channel';
import { postJson } from './post-json';

export async function sendToWebhook(
  { url, secret }: WebhookTarget,
  { id, alert: { type, ...data }, title, body, createdAt }: Outgoing,
  options: SendOptions,
): Promise<void> {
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
  const { status, headers } = await postJson(url, payload, options, {
    'webhook-id': id,
    'webhook-timestamp': String(seconds),
    'webhook-signature': `v1,${signature}`,
  });
  if (status >= 200 && status < 300) return;
  // The reply's body is never repeated: error pages tend to quote the path.
  const hint = status >= 300 && status < 400 ? ' Redirects are not followed.' : '';
  throw new DeliveryError(`${new URL(url).host} answered ${status}.${hint}`, Number(headers['retry-after']) || 0);
}
