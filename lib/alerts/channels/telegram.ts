import { z } from 'zod';
import { parseJson } from '@/lib/http/body';
import { DeliveryError, quoteWithout, type Outgoing, type SendOptions, type TelegramTarget } from './channel';
import { postJson } from './post-json';

const MAX_TEXT_LENGTH = 4096;

const botApiReply = z.object({
  ok: z.boolean(),
  description: z.string().optional(),
  parameters: z.object({ retry_after: z.number().optional() }).optional(),
});

function readReply(body: Uint8Array): z.output<typeof botApiReply> | undefined {
  try {
    return botApiReply.parse(parseJson(body));
  } catch {
    return undefined;
  }
}

export async function sendToTelegram(
  { apiUrl, botToken, chatId }: TelegramTarget,
  { title, body }: Outgoing,
  options: SendOptions,
): Promise<void> {
  const message = {
    chat_id: chatId,
    text: `${title}\n\n${body}`.slice(0, MAX_TEXT_LENGTH),
    // An entity rather than a parse mode, so that nothing in a name or a path is read as markup.
    entities: [{ type: 'bold', offset: 0, length: title.length }],
    link_preview_options: { is_disabled: true },
  };
  const url = `${apiUrl.replace(/\/+$/, '')}/bot${botToken}/sendMessage`;
  const response = await postJson(url, JSON.stringify(message), options);
  const reply = readReply(response.body);
  if (reply?.ok) return;
  if (!reply)
    throw new DeliveryError(`${new URL(apiUrl).host} answered ${response.status}, and not as a Bot API server.`);
  const description = quoteWithout([botToken.split(':')[1]], reply.description ?? '');
  throw new DeliveryError(`Telegram answered ${response.status}: ${description}`, reply.parameters?.retry_after);
}
