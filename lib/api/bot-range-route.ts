import type { z } from 'zod';
import { readBot, type BotReader } from '@/lib/bots/queries/reader';
import type { DayRange } from '@/lib/common/calendar';
import { defineRoute, type Route } from './route';
import { rangeQuery, resolveRange } from './schemas';

/** `GET /bots/{botId}/<name>?from&to`, for anyone who may read the bot. */
export function rangeRoute<Reply extends z.ZodType>(
  name: string,
  summary: string,
  reply: Reply,
  read: (reader: BotReader, range: DayRange) => Promise<z.output<Reply>>,
): Route {
  return defineRoute({
    method: 'GET',
    path: `/bots/{botId}/${name}` as '/bots/{botId}',
    summary,
    access: 'read',
    query: rangeQuery,
    reply: reply as z.ZodType,
    async handle({ services, params, query }) {
      const reader = await readBot(services.bots, params.botId);
      return read(reader, resolveRange(query, reader.today));
    },
  });
}
