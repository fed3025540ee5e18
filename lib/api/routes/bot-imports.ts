import { z } from 'zod';
import { rangeRoute } from '@/lib/api/bot-range-route';
import { defineRoute } from '@/lib/api/route';
import { botImport, importedChannels } from '@/lib/bots/model/imports';
import { importedChannelRows } from '@/lib/bots/queries/imported-channels';
import { listBotImports, requireRoomForImport } from '@/lib/bots/store/sql/imports';
import { requireBot } from '@/lib/bots/store/sql/records';
import { readBody } from '@/lib/http/body';
import { MAX_USERS_UPLOAD_BYTES } from '@/lib/transfer/limits';
import { fileOptions } from './imports';

/** Most bots import once, if ever, so the parsers are loaded when needed. */
const importer = (): Promise<typeof import('@/lib/transfer/bot-users/import-users')> =>
  import('@/lib/transfer/bot-users/import-users');

export const botImportRoutes = [
  defineRoute({
    method: 'POST',
    path: '/bots/{botId}/imports',
    summary:
      'Import the users that a bot already has: a table of user_id, first_seen, and optionally last_seen and channel',
    access: 'manage',
    query: z.strictObject(fileOptions),
    upload: { maxBytes: MAX_USERS_UPLOAD_BYTES },
    status: 201,
    reply: botImport,
    async handle({ services: { db, bots }, params, query, request }) {
      const bot = await requireBot(db, params.botId);
      requireRoomForImport(await listBotImports(db, bot.id));
      const { importUsers } = await importer();
      return importUsers(bots, bot, await readBody(request, MAX_USERS_UPLOAD_BYTES), query);
    },
  }),
  defineRoute({
    method: 'GET',
    path: '/bots/{botId}/imports',
    summary: 'List a bot’s imports, latest first',
    access: 'manage',
    reply: z.object({ rows: z.array(botImport) }),
    async handle({ services: { db }, params }) {
      return { rows: await listBotImports(db, (await requireBot(db, params.botId)).id) };
    },
  }),
  defineRoute({
    method: 'DELETE',
    path: '/bots/{botId}/imports/{importId}',
    summary: 'Undo an import of a bot’s users',
    access: 'manage',
    reply: botImport,
    async handle({ services: { db, bots }, params }) {
      return (await importer()).undoUserImport(bots, await requireBot(db, params.botId), params.importId);
    },
  }),
  rangeRoute(
    'imported-channels',
    'A bot’s imported users by channel, and how many of them were active and paid in a range',
    importedChannels,
    async ({ scope, savedOnly }, range) => ({ rows: await importedChannelRows(scope, range), savedOnly }),
  ),
];
