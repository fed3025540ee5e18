import { z } from 'zod';
import { appMessage, MAX_APP_MESSAGE_BYTES } from '@/lib/bots/intake/mini-app/message';
import type { AppRefusalReason } from '@/lib/bots/model/refusal';
import { RequestError } from '@/lib/common/errors';
import { isRefusal } from '@/lib/common/refusal';
import { jsonReply } from '@/lib/http/plain';
import { pathsUnder } from '@/lib/paths';
import { fixedScript } from '@/lib/sites/script/site-script';
import { miniAppCode } from './generated/mini-app-script';
import { ANY_ORIGIN, refuseReadably } from './intake-replies';
import type { PublicRoute } from './public-route';
import { scriptReply } from './scripts';

const STATUS: Record<AppRefusalReason, number> = {
  app_not_set_up: 404,
  app_malformed: 400,
  app_unsigned: 403,
  app_wrong_signature: 403,
  app_expired: 403,
  app_rate_limited: 429,
  app_user_limit: 429,
};

export const miniAppRoutes: PublicRoute[] = [
  {
    method: 'GET',
    path: pathsUnder('').miniAppScript('{botId}'),
    summary: 'The script that counts a Telegram Mini App’s launches and events',
    documentation: { reply: 'text/javascript' },
    handle: async (request) => scriptReply(request, fixedScript(miniAppCode)),
  },
  {
    method: 'POST',
    path: '/s/bots/{botId}/app',
    summary: 'Count a Mini App’s launch or events, where Telegram signed the launch for the bot’s `telegramId`',
    maxBodyBytes: MAX_APP_MESSAGE_BYTES,
    documentation: { body: appMessage, reply: z.object({ accepted: z.number(), duplicates: z.number() }) },
    async handle({ params, address, body }, { bots }) {
      const outcome = await bots.appIntake.take({ botId: params.botId ?? '', address, body });
      if (!isRefusal(outcome)) return jsonReply(200, outcome, ANY_ORIGIN);
      const { reason, message, details } = outcome;
      return refuseReadably(new RequestError(STATUS[reason], reason, message, details.retryAfterSeconds));
    },
    refuse: refuseReadably,
  },
];
