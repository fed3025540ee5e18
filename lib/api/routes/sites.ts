import { z } from 'zod';
import { reaches, type Caller } from '@/lib/accounts/caller';
import { defineRoute } from '@/lib/api/route';
import { done, DONE, expected, timeZone } from '@/lib/api/schemas';
import type { SqlReader } from '@/lib/db/database';
import { siteStatus } from '@/lib/sites/queries';
import * as shapes from '@/lib/sites/model/shapes';
import { deleteSite } from '@/lib/sites/store/deletion';
import { isTooWide } from '@/lib/sites/model/aliases';
import { isHostOf, normaliseAlias, normaliseDomain } from '@/lib/sites/model/domains';
import { goalPages } from '@/lib/sites/model/goals';
import { PRESET_NAMES, PRESETS } from '@/lib/sites/model/presets';
import { AUTO_EVENTS, LABELS, MAX_ARRIVAL_DAYS, type Site } from '@/lib/sites/model/site';
import { siteName } from '@/lib/sites/model/site-name';
import { createSite, hasData, listSites, requireSite, updateSite } from '@/lib/sites/store/records';
import { confirmation, notConfirmed } from './site-schemas';

const domain = z
  .string()
  .max(2_048)
  .refine((text) => normaliseDomain(text) !== null, 'must be a domain such as example.com, an IP address or localhost')
  .overwrite((text) => normaliseDomain(text) ?? text)
  .describe('A pasted URL is cut down to its host. It matches with or without `www.`, on any port.');

const alias = z
  .string()
  .max(2_048)
  .refine(
    (text) => normaliseAlias(text) !== null,
    'must be a domain such as example.com or *.example.com, an IP address or localhost',
  )
  .refine(
    (text) => !isTooWide(text),
    'must have a domain of your own after the *, not an ending such as com or github.io',
  )
  .overwrite((text) => normaliseAlias(text) ?? text)
  .describe('As the domain. `*.example.com` covers example.com and all its subdomains.');

const parameterName = z
  .string()
  .trim()
  .regex(/^[^\s&=#?,]{1,40}$/, 'must be the name of one query parameter, such as id');

const name = siteName
  .nullable()
  .overwrite((text) => text || null)
  .describe('Shown in place of the domain, also on share links. Null or empty takes it away.');

const settings = z.object({
  domain,
  name,
  timeZone,
  aliases: z.array(alias).max(20),
  keepParams: z.array(parameterName).max(20),
  publicCounts: z.boolean(),
  learnPaths: z.boolean(),
  sendDetail: z.boolean(),
  honourDoNotTrack: z.boolean(),
  labels: z.array(z.enum(LABELS)),
  autoEvents: z.array(z.enum(AUTO_EVENTS)),
  measureReading: z.boolean().describe('Time on a page, and how far it was scrolled'),
  measureVitals: z.boolean().describe('LCP, INP and CLS'),
  arrivalDays: z
    .int()
    .min(0)
    .max(MAX_ARRIVAL_DAYS)
    .describe('For how many days a browser remembers how it last arrived. 1 is today, and 0 is off.'),
  goalPages,
  fetchTitles: z.boolean().describe('The server reads the title of each named page from the site'),
  publicTopPages: z.boolean().describe('Anyone may read the list of the most viewed pages that have a title'),
  nameBrokenPages: z.boolean().describe('With `learnPaths` and the `notFound` event, a 404 says which address broke'),
});

const newSite = settings
  .partial()
  .required({ domain: true })
  .extend({ preset: z.enum(PRESET_NAMES).optional().describe('Fills in settings that are left out. Default: private') })
  .strict();

/** Stored values are not checked again: a site from an archive or an earlier version must stay readable. */
const site = settings.extend({
  domain: z.string(),
  name: z.string().nullable(),
  displayName: z
    .string()
    .describe('The name, or else the domain in Unicode; numbered where an older site has the same'),
  timeZone: z.string(),
  aliases: z.array(z.string()),
  keepParams: z.array(z.string()),
  goalPages: z.array(z.object({ name: z.string(), path: z.string() })),
  id: z.string(),
  simulated: z.boolean(),
});

const siteWithWarning = site.extend({
  sameDomainAs: z
    .array(site.pick({ id: true, displayName: true }))
    .describe('Other sites that take this domain. Each counts only the pages that have its own tag.'),
});

async function sitesOf(db: SqlReader, caller: Caller): Promise<Site[]> {
  return (await listSites(db)).filter(({ id }) => reaches(caller, { kind: 'site', id }));
}

function withWarning(found: Site, sites: readonly Site[]): z.input<typeof siteWithWarning> {
  return { ...found, sameDomainAs: sites.filter((other) => other.id !== found.id && isHostOf(other, found.domain)) };
}

export const siteRoutes = [
  defineRoute({
    method: 'POST',
    path: '/sites',
    summary: 'Add a site',
    access: 'admin',
    body: newSite,
    status: 201,
    reply: siteWithWarning,
    handle: async ({ services: { db, clock }, caller, body: { preset = 'private', ...given } }) =>
      withWarning(await createSite(db, { ...PRESETS[preset], ...given }, clock()), await sitesOf(db, caller)),
  }),
  defineRoute({
    method: 'GET',
    path: '/sites',
    summary: 'List the sites you may see',
    access: 'member',
    reply: z.object({ rows: z.array(siteWithWarning) }),
    async handle({ services: { db }, caller }) {
      const sites = await sitesOf(db, caller);
      return { rows: sites.map((each) => withWarning(each, sites)) };
    },
  }),
  defineRoute({
    method: 'GET',
    path: '/sites/{siteId}',
    summary: 'A site’s settings',
    access: 'member',
    reply: site.extend({ hasData: z.boolean().describe('If so, the time zone can no longer change') }),
    async handle({ services: { db }, params }) {
      const found = await requireSite(db, params.siteId);
      return { ...found, hasData: await hasData(db, found) };
    },
  }),
  defineRoute({
    method: 'PATCH',
    path: '/sites/{siteId}',
    summary: 'Change a site’s settings',
    access: 'manage',
    body: settings.partial().extend({ expected }).strict(),
    reply: siteWithWarning,
    handle: async ({ services: { db, clock }, caller, params, body: { expected, ...changes } }) =>
      withWarning(
        await updateSite(db, await requireSite(db, params.siteId), changes, clock(), expected),
        await sitesOf(db, caller),
      ),
  }),
  defineRoute({
    method: 'DELETE',
    path: '/sites/{siteId}',
    summary: 'Delete a site and all its data',
    access: 'manage',
    body: confirmation('The site’s domain'),
    reply: done,
    async handle({ services: { db }, params, body }) {
      const found = await requireSite(db, params.siteId);
      if (normaliseDomain(body.confirm) !== found.domain) throw notConfirmed(found.domain);
      await deleteSite(db, found);
      return DONE;
    },
  }),
  defineRoute({
    method: 'GET',
    path: '/sites/{siteId}/status',
    summary: 'Whether a first view has arrived, and why recent reports were refused',
    access: 'member',
    reply: shapes.siteStatus,
    handle: async ({ services: { db, clock }, params }) =>
      siteStatus(db, await requireSite(db, params.siteId), clock()),
  }),
];
