import { z } from 'zod';
import { defineRoute } from '@/lib/api/route';
import type { Services } from '@/lib/api/services';
import { BOT_ID, BOT_ID_RULE } from '@/lib/bots/model/bot';
import type { Resource } from '@/lib/common/resource';
import { limitedChunks } from '@/lib/http/body';
import { attachmentHeaders } from '@/lib/http/csv';
import { importedArchive } from '@/lib/transfer/archive/imported-archive';
import { StoredFile, withFile } from '@/lib/transfer/files/stored-file';
import { MAX_UPLOAD_BYTES } from '@/lib/transfer/limits';

const ARCHIVE = { contentType: 'application/gzip' };

async function download(services: Services, resource: Resource, request: Request): Promise<Response> {
  const { exportArchive } = await import('@/lib/transfer/archive/export-archive');
  const { file, fileName } = await exportArchive(services, resource);
  const headers = { ...attachmentHeaders(ARCHIVE.contentType, fileName), 'content-length': String(file.size) };
  if (request.method === 'HEAD') await file.close();
  return new Response(request.method === 'HEAD' ? null : file.streamAndClose(), { headers });
}

export const archiveRoutes = [
  defineRoute({
    method: 'GET',
    path: '/sites/{siteId}/archive',
    summary: 'Download a site, with its settings and every number, as an archive',
    access: 'manage',
    reply: ARCHIVE,
    handle: ({ services, params, request }) => download(services, { kind: 'site', id: params.siteId }, request),
  }),
  defineRoute({
    method: 'GET',
    path: '/bots/{botId}/archive',
    summary: 'Download a bot, with its settings, history and sketches, as an archive',
    access: 'manage',
    reply: ARCHIVE,
    handle: ({ services, params, request }) => download(services, { kind: 'bot', id: params.botId }, request),
  }),
  defineRoute({
    method: 'POST',
    path: '/archives',
    summary: 'Add the site or bot in an archive',
    access: 'admin',
    // Strict, because an archive has no preview, and one that was asked for must not add the site.
    query: z.strictObject({
      id: z.string().regex(BOT_ID, BOT_ID_RULE).optional().describe('Default: the id it had. 409 where that is taken.'),
    }),
    upload: { maxBytes: MAX_UPLOAD_BYTES },
    status: 201,
    reply: importedArchive,
    async handle({ services, query, request }) {
      const { importArchive } = await import('@/lib/transfer/archive/import-archive');
      const upload = StoredFile.spool(limitedChunks(request, MAX_UPLOAD_BYTES));
      return withFile(upload, (file) => importArchive(services, file, query.id));
    },
  }),
];
