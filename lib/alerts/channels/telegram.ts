import { z } from 'zod';
import { DeliveryError, quoteWithout, type Advice } from '@/lib/alerts/failure';
import type { Outgoing, SendOptions, TelegramTarget, Wording } from './channel';
import { postJson, readReply } from './post-json';

const MAX_TEXT_LENGTH = 4096;

/** A forum's General topic has this number in its links, but is written to by naming no topic. */
const GENERAL_TOPIC = 1;

const botApiReply = z.object({
  ok: z.boolean(),
  description: z.string().optional(),
  parameters: z.object({ retry_after: z.number().optional(), migrate_to_chat_id: z.int().optional() }).optional(),
});

type Reply = z.output<typeof botApiReply> & { status: number };

/** The Bot API gives 400 for most refusals, and tells them apart only in its description. */
export function telegramAdvice(status: number, description: string): Advice | undefined {
  if (status === 401 || status === 404) return 'telegram_token';
  if (status === 429) return 'too_fast';
  if (/thread not found|TOPIC_(CLOSED|DELETED)/.test(description)) return 'telegram_topic';
  if (description.includes('chat not found')) return 'telegram_chat';
  if (description.includes('upgraded to a supergroup')) return 'telegram_moved';
  return status === 403 || description.includes('rights') ? 'telegram_forbidden' : undefined;
}

async function sendMessage(target: TelegramTarget, { title, body }: Wording, options: SendOptions): Promise<Reply> {
  const { apiUrl, botToken, chatId, threadId } = target;
  const message = {
    chat_id: chatId,
    message_thread_id: threadId === GENERAL_TOPIC ? undefined : threadId,
    text: `${title}\n\n${body}`.slice(0, MAX_TEXT_LENGTH),
    // An entity rather than a parse mode, so that nothing in a name or a path is read as markup.
    entities: [{ type: 'bold', offset: 0, length: title.length }],
    link_preview_options: { is_disabled: true },
  };
  const url = `${apiUrl.replace(/\/+$/, '')}/bot${botToken}/sendMessage`;
  const response = await postJson(url, JSON.stringify(message), options);
  const { status } = response;
  const reply = readReply(botApiReply, response);
  if (!reply) throw new DeliveryError({ cause: 'not_bot_api', host: new URL(apiUrl).host, code: String(status) });
  return { ...reply, status };
}

export async function sendToTelegram(target: TelegramTarget, message: Outgoing, options: SendOptions): Promise<void> {
  const wording = await message.word();
  let reply = await sendMessage(target, wording, options);
  const movedTo = reply.parameters?.migrate_to_chat_id;
  if (!reply.ok && movedTo) {
    const chatId = String(movedTo);
    await options.saveChatId(chatId);
    reply = await sendMessage({ ...target, chatId }, wording, options);
  }
  if (reply.ok) return;
  const quote = quoteWithout([target.botToken.split(':')[1]], reply.description ?? '');
  throw new DeliveryError(
    { cause: 'telegram_refused', code: String(reply.status), quote, advice: telegramAdvice(reply.status, quote) },
    reply.parameters?.retry_after,
  );
}
