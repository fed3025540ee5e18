import { z } from 'zod';
import { reaches } from '@/lib/accounts/caller';
import { defineRoute } from '@/lib/api/route';
import { DONE, done, expected, timeZone } from '@/lib/api/schemas';
import { BOT_ID, BOT_ID_RULE, channelRule } from '@/lib/bots/model/bot';
import { RETENTION_DAYS, RETENTION_MONTHS } from '@/lib/bots/model/retention-limits';
import { readBot } from '@/lib/bots/queries/reader';
import { updateBot } from '@/lib/bots/store/changes';
import { deleteBot } from '@/lib/bots/store/deletion';
import { hasSavedData } from '@/lib/bots/store/sql/counters';
import { createBot, listBots, rotateKey } from '@/lib/bots/store/sql/records';
import { commandName } from '@/sdk/src/read-update';

const settings = z.object({
  timeZone,
  retentionDays: z.int().min(RETENTION_DAYS.min).max(RETENTION_DAYS.max),
  retentionMonths: z.int().min(RETENTION_MONTHS.min).max(RETENTION_MONTHS.max),
  username: z
    .string()
    .regex(/^@?\w{1,32}$/, 'must be the bot’s name on Telegram, such as my_bot')
    .overwrite((name) => name.replace('@', ''))
    .nullable(),
  channelRules: z.array(channelRule).max(100),
  commands: z
    .array(
      z
        .string()
        .regex(/^\/?[\w#]{1,32}$/, 'must look like /help')
        .overwrite((name) => commandName(name.replace('/', ''))),
    )
    .max(100)
    .describe('The only commands counted by name. Empty for all.'),
  measureAudience: z.boolean().describe('Counts users by language, Premium and kind of chat.'),
  keepLifetime: z.boolean().describe('Keeps a sketch of all users beyond the retention.'),
  telegramId: z
    .int()
    .positive()
    .nullable()
    .describe('The bot’s number on Telegram: the digits before the colon in its token. Mini Apps need it.'),
});

const id = z.string().regex(BOT_ID, BOT_ID_RULE);
const bot = z.object({ id, ...settings.shape, simulated: z.boolean() });
const key = z.string().describe('Shown only here. Valid as a Telegram webhook secret.');

export const botRoutes = [
  defineRoute({
    method: 'POST',
    path: '/bots',
    summary: 'Add a bot',
    access: 'admin',
    body: settings.partial().extend({ id }).strict(),
    status: 201,
    reply: bot.extend({ key }),
    async handle({ services: { db, clock }, body }) {
      const created = await createBot(db, body, clock());
      return { ...created.bot, key: created.key };
    },
  }),
  defineRoute({
    method: 'GET',
    path: '/bots',
    summary: 'List the bots you may see',
    access: 'member',
    reply: z.object({ rows: z.array(bot.omit({ channelRules: true, commands: true })) }),
    async handle({ services: { db }, caller }) {
      return { rows: (await listBots(db)).filter(({ id }) => reaches(caller, { kind: 'bot', id })) };
    },
  }),
  defineRoute({
    method: 'GET',
    path: '/bots/{botId}',
    summary: 'A bot’s settings',
    access: 'manage',
    reply: bot.extend({ hasData: z.boolean().describe('If so, the time zone can no longer change.') }),
    async handle({ services: { db, bots }, params: { botId } }) {
      return { ...(await readBot(bots, botId)).bot, hasData: await hasSavedData(db, botId) };
    },
  }),
  defineRoute({
    method: 'PATCH',
    path: '/bots/{botId}',
    summary: 'Change a bot’s settings',
    access: 'manage',
    body: settings.partial().extend({ expected }).strict(),
    reply: bot,
    handle: ({ services, params, body: { expected, ...changes } }) =>
      updateBot(services.bots, params.botId, changes, expected),
  }),
  defineRoute({
    method: 'DELETE',
    path: '/bots/{botId}',
    summary: 'Delete a bot with all its rows and Redis keys',
    access: 'manage',
    reply: done,
    handle: ({ services, params }) => deleteBot(services.bots, params.botId).then(() => DONE),
  }),
  defineRoute({
    method: 'POST',
    path: '/bots/{botId}/key',
    summary: 'Replace a bot’s key',
    access: 'manage',
    reply: z.object({ key }),
    handle: async ({ services, params }) => ({ key: await rotateKey(services.db, params.botId) }),
  }),
];
