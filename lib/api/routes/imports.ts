import { z } from 'zod';
import { defineRoute } from '@/lib/api/route';
import { ENCODINGS } from '@/lib/common/encodings';
import { limitedChunks } from '@/lib/http/body';
import { requireImport } from '@/lib/sites/store/imports';
import { requireSite } from '@/lib/sites/store/records';
import { StoredFile, withFile } from '@/lib/transfer/files/stored-file';
import { EACH_ROW } from '@/lib/transfer/import/column-roles';
import { DATE_ORDERS } from '@/lib/transfer/import/date-text';
import { importRecord, listImports, toRecord } from '@/lib/transfer/import/records';
import { MAX_UPLOAD_BYTES } from '@/lib/transfer/limits';

/** Most instances import once, if ever, so the parsers are loaded when needed. */
const importer = (): Promise<typeof import('@/lib/transfer/import/imports')> => import('@/lib/transfer/import/imports');

const ADD_TO_SITE =
  'Whether page totals without dates also add to the site’s all-time views. By default they do, unless the site has those views already.';

function column(holds: string): z.ZodOptional<z.ZodString> {
  const how = 'its heading, or its number from 1. Empty for none; left out, it is found by its heading.';
  return z.string().trim().max(200).optional().describe(`The column of ${holds}: ${how}`);
}

/** What any import takes in its query. */
export const fileOptions = {
  dateOrder: z.enum(DATE_ORDERS).optional().describe('For dates such as 03/04/2025.'),
  encoding: z.enum(ENCODINGS).optional().describe('Where the one that is detected is wrong.'),
  fileName: z.string().max(1024).optional().describe('Shown in the list of imports and in refusals.'),
};

export const importRoutes = [
  defineRoute({
    method: 'POST',
    path: '/sites/{siteId}/imports',
    summary: 'Import a file from another counter. Its kind is detected; 422 names the cause of a refusal',
    access: 'manage',
    // Strict, because a misspelt `preview` would apply the file.
    query: z.strictObject({
      ...fileOptions,
      dateColumn: column('dates'),
      pathColumn: column('page addresses'),
      viewsColumn: column(`views, or "${EACH_ROW}" where each row is one view`),
      visitorsColumn: column('visitors'),
      titleColumn: column('page titles'),
      preview: z.stringbool().optional().describe('Read the file and change nothing until it is applied.'),
      addToSite: z.stringbool().optional().describe(ADD_TO_SITE),
    }),
    upload: { maxBytes: MAX_UPLOAD_BYTES },
    status: 201,
    reply: importRecord,
    async handle({ services, params, query, request }) {
      const site = await requireSite(services.db, params.siteId);
      const { importFile } = await importer();
      const upload = StoredFile.spool(limitedChunks(request, MAX_UPLOAD_BYTES));
      return withFile(upload, (file) => importFile(services, site, file, query));
    },
  }),
  defineRoute({
    method: 'GET',
    path: '/sites/{siteId}/imports',
    summary: 'List imports, latest first, with the progress of any that is being read',
    access: 'manage',
    reply: z.object({ rows: z.array(importRecord) }),
    async handle({ services: { db }, params }) {
      return { rows: await listImports(db, (await requireSite(db, params.siteId)).key) };
    },
  }),
  defineRoute({
    method: 'GET',
    path: '/sites/{siteId}/imports/{importId}',
    summary: 'Read one import',
    access: 'manage',
    reply: importRecord,
    async handle({ services: { db }, params }) {
      return toRecord(await requireImport(db, (await requireSite(db, params.siteId)).key, params.importId));
    },
  }),
  defineRoute({
    method: 'POST',
    path: '/sites/{siteId}/imports/{importId}/apply',
    summary: 'Apply a preview',
    access: 'manage',
    body: z.strictObject({ addToSite: z.boolean().optional().describe(ADD_TO_SITE) }),
    reply: importRecord,
    async handle({ services, params, body }) {
      const site = await requireSite(services.db, params.siteId);
      return (await importer()).applyImport(services, site, params.importId, body.addToSite);
    },
  }),
  defineRoute({
    method: 'DELETE',
    path: '/sites/{siteId}/imports/{importId}',
    summary: 'Undo an import, or drop one that is not yet applied',
    access: 'manage',
    query: z.object({
      keepApplied: z.stringbool().optional().describe('Answer 409, and undo nothing, where it has been applied.'),
    }),
    reply: importRecord,
    async handle({ services, params, query }) {
      const site = await requireSite(services.db, params.siteId);
      return (await importer()).undoImport(services, site, params.importId, query.keepApplied);
    },
  }),
];
