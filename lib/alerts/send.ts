import type { Clock } from '@/lib/common/clock';
import { isRequestError } from '@/lib/common/errors';
import type { Log } from '@/lib/common/log';
import type { Database } from '@/lib/db/database';
import { DeliveryError, type Outgoing, type SendOptions, type Target, type Wording } from './channels/channel';
import { sendByMail } from './channels/smtp';
import { sendToTelegram } from './channels/telegram';
import { sendToWebhook } from './channels/webhook';
import type { Destination } from './destinations';
import { decryptTarget } from './stored-target';
import { wordAlert } from './wording';

export interface AlertContext {
  db: Database;
  clock: Clock;
  log: Log;
  serverKey(): Promise<string>;
  settings: { publicUrl: string | undefined; allowPrivateFetch: boolean };
}

function sendTo(target: Target, message: Outgoing, options: SendOptions): Promise<void> {
  switch (target.kind) {
    case 'telegram':
      return sendToTelegram(target, message, options);
    case 'webhook':
      return sendToWebhook(target, message, options);
    case 'smtp':
      return sendByMail(target, message, options);
  }
}

/** One attempt, in the destination's language. Throws `DeliveryError` where the message did not arrive. */
export async function send(
  { clock, settings, serverKey }: AlertContext,
  { target: stored, locale }: Destination,
  message: Omit<Outgoing, keyof Wording>,
): Promise<void> {
  const target = decryptTarget(await serverKey(), stored);
  if (!target) {
    throw new DeliveryError(
      'The credentials cannot be read since HLL_SECRET changed. Edit the destination and enter them again.',
    );
  }
  const wording = await wordAlert(message.alert, locale, settings.publicUrl);
  try {
    await sendTo(target, { ...message, ...wording }, { now: clock(), allowPrivate: settings.allowPrivateFetch });
  } catch (error) {
    throw isRequestError(error) ? new DeliveryError(error.message) : error;
  }
}
