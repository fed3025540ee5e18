import { z } from 'zod';
import { MAX_BATCH_BYTES, MAX_BATCH_ITEMS, type IntakeFormat } from '@/lib/bots/intake/intake';
import { channelRule } from '@/lib/bots/model/bot';
import { BOT_REFUSAL_REASONS } from '@/lib/bots/model/refusal';
import { bearerToken } from '@/lib/http/bearer';
import { jsonReply, type PlainRequest } from '@/lib/http/plain';
import type { PublicRoute } from './public-route';

/** A mirrored webhook can carry both: the bot's own secret for Telegram, and Footfall's key as the token. */
function keysIn({ header }: PlainRequest): string[] {
  const token = bearerToken(header('authorization'));
  return [token, header('x-telegram-bot-api-secret-token')].filter((key) => key !== undefined);
}

const id = z.union([z.string(), z.int()]);

const telegramSum = z.object({
  currency: z.string(),
  total: z.int().describe('In Telegram’s smallest unit of the currency, as `total_amount` is.'),
});

const event = z
  .object({
    id: id.describe('Counts once for 48 hours. Required, unless `updateId` is given.'),
    updateId: z.int().describe('In place of `id`: a Telegram `update_id`, shared with the updates route.'),
    user: id,
    session: id.describe('For an anonymous visitor. `user` wins.'),
    pseudonym: z.string().describe('In place of `user`: hex HMAC-SHA256(HLL_SECRET, botId + "|" + user).'),
    fingerprint: z
      .string()
      .describe('With `pseudonym`: 16 hex digits of HMAC-SHA256(HLL_SECRET, "footfall:fingerprint").'),
    at: z.union([z.string(), z.number()]).describe('ISO 8601 with an offset, or Unix seconds. Default: now.'),
    kind: z.string().describe('Default: `event`.'),
    command: z.string(),
    channel: z.string(),
    startPayload: z.string().describe('Matched against the channel rules, and never stored.'),
    unmatchedStart: z.boolean().describe('The sender applied the rules itself, and none claimed the payload.'),
    missingUser: z.boolean().describe('The update was of a kind that names a person, and named nobody.'),
    membership: z.enum(['blocked', 'unblocked']),
    dropped: z.int().describe('Makes the item a report of this many updates that the sender gave up.'),
    amount: z.number().describe('With `currency`, makes the event a payment. In major units, such as 4.99.'),
    currency: z.string().describe('Three letters: an ISO 4217 code, or `XTR` for Stars.'),
    fromChannel: z.string().describe('The channel whose revenue the payment also is. It adds no start.'),
    payment: telegramSum.describe('In place of `amount`: a `successful_payment`.'),
    refund: telegramSum.describe('A `refunded_payment`. The event adds no user.'),
    credit: telegramSum.describe('Makes the item no event: it gives `fromChannel` a payment that is counted apart.'),
    tracked: z.boolean().describe('The event came of an update that is counted apart.'),
    language: z.string().describe('A language tag, such as `pt-br`. Read only with the setting `measureAudience`.'),
    premium: z.boolean().describe('Read only with the setting `measureAudience`.'),
    chat: z.enum(['private', 'group', 'channel']).describe('Read only with the setting `measureAudience`.'),
  })
  .partial();

const receipt = z.object({
  accepted: z.number(),
  duplicates: z.number(),
  rejected: z.array(z.object({ index: z.number(), reason: z.string(), code: z.enum(BOT_REFUSAL_REASONS) })),
  ignored: z
    .array(z.object({ index: z.number(), reason: z.string() }))
    .optional()
    .describe('Items that counted without a field that could not be read.'),
  measureAudience: z
    .literal(true)
    .optional()
    .describe(
      'While the setting is on. A request with `Footfall-Audience: withheld` then gets 428 and counts nothing.',
    ),
});

function intakeRoute(format: IntakeFormat, summary: string, item: z.ZodType): PublicRoute {
  return {
    method: 'POST',
    path: `/api/v1/bots/{botId}/${format}`,
    summary,
    maxBodyBytes: MAX_BATCH_BYTES,
    documentation: { credential: 'botKey', body: z.union([item, z.array(item).max(MAX_BATCH_ITEMS)]), reply: receipt },
    async handle(request, { bots }) {
      const { params, body, header } = request;
      const withholdsAudience = header('footfall-audience') === 'withheld';
      return jsonReply(
        200,
        await bots.intake.takeRequest({
          botId: params.botId ?? '',
          keys: keysIn(request),
          format,
          body,
          withholdsAudience,
        }),
      );
    },
  };
}

export const botIntakeRoutes: PublicRoute[] = [
  intakeRoute('updates', 'Count Telegram updates', z.looseObject({ update_id: z.int() })),
  intakeRoute('events', 'Count a bot’s events', event),
  {
    method: 'GET',
    path: '/api/v1/bots/{botId}/channel-rules',
    summary: 'A bot’s channel rules, so that a sender can keep /start payloads to itself',
    documentation: {
      credential: 'botKey',
      reply: z.object({
        rules: z.array(channelRule),
        username: z.string().optional().describe('The bot’s name on Telegram, where it is set.'),
      }),
    },
    async handle(request, { bots }) {
      const { channelRules, username } = await bots.intake.authenticate(request.params.botId ?? '', keysIn(request));
      return jsonReply(200, { rules: channelRules, username: username ?? undefined });
    },
  },
];
