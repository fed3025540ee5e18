import type { Clock } from '@/lib/common/clock';
import type { Log } from '@/lib/common/log';
import type { Database } from '@/lib/db/database';
import type { Outgoing, SendOptions, Target } from './channels/channel';
import { formatOf, sendToChat } from './channels/chats';
import { sendByMail } from './channels/smtp';
import { sendToTelegram } from './channels/telegram';
import { sendToWebhook } from './channels/webhook';
import { recordAttempt, type Destination } from './destinations';
import { DeliveryError } from './failure';
import { replaceTarget } from './store';
import { decryptTarget, encryptTarget } from './stored-target';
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
    case 'webhook': {
      const format = formatOf(target);
      if (format === 'footfall') return sendToWebhook(target, message, options);
      return sendToChat(format, target, message, options);
    }
    case 'smtp':
      return sendByMail(target, message, options);
  }
}

async function deliver(
  { db, clock, settings, serverKey }: AlertContext,
  { id, target: stored, locale }: Destination,
  message: Omit<Outgoing, 'word'>,
): Promise<void> {
  const key = await serverKey();
  const target = decryptTarget(key, stored);
  if (!target) throw new DeliveryError({ cause: 'credentials_unreadable' });
  const word: Outgoing['word'] = (fits) => wordAlert(message.alert, locale, settings.publicUrl, fits);
  await sendTo(
    target,
    { ...message, word },
    {
      now: clock(),
      allowPrivate: settings.allowPrivateFetch,
      async saveChatId(chatId) {
        if (target.kind !== 'telegram') return;
        const moved = encryptTarget(key, { ...target, chatId });
        await replaceTarget(db, id, JSON.stringify(stored), JSON.stringify(moved));
      },
    },
  );
}

/** One attempt, in the destination's language, noted for its card. Resolves to null where the message arrived. */
export async function send(
  context: AlertContext,
  destination: Destination,
  message: Omit<Outgoing, 'word'>,
): Promise<DeliveryError | null> {
  const { db, clock, log } = context;
  const error = await deliver(context, destination, message).then(
    () => null,
    (err: unknown) => {
      if (err instanceof DeliveryError) return err;
      log.error({ err }, 'An alert could not be written');
      return new DeliveryError({ cause: 'internal' });
    },
  );
  // Failing here would lose the outcome, and a message that arrived would be sent again.
  await recordAttempt(db, destination.id, error?.failure ?? null, clock()).catch((err: unknown) =>
    log.error({ err }, 'An attempt to send an alert could not be noted'),
  );
  return error;
}
