import { z } from 'zod';
import { reaches } from '@/lib/accounts/caller';
import { defineRoute } from '@/lib/api/route';
import { timeZone } from '@/lib/api/schemas';
import { AUTO_EVENTS, LABELS } from '@/lib/web/sites/site';
import { createSite, listSites } from '@/lib/web/sites/site-records';

const settings = z.object({
  domain: z.string().min(1).max(253),
  timeZone,
  aliases: z.array(z.string().min(1).max(253)).max(20),
  keepParams: z.array(z.string().min(1).max(40)).max(20),
  publicCounts: z.boolean(),
  learnPaths: z.boolean(),
  sendDetail: z.boolean(),
  honourDoNotTrack: z.boolean(),
  labels: z.array(z.enum(LABELS)),
  autoEvents: z.array(z.enum(AUTO_EVENTS)),
});

const site = settings.extend({ id: z.string(), simulated: z.boolean() });

export const siteRoutes = [
  defineRoute({
    method: 'POST',
    path: '/sites',
    summary: 'Add a site',
    access: 'admin',
    body: settings.partial().required({ domain: true }).strict(),
    status: 201,
    reply: site,
    handle: ({ services: { db, clock }, body }) => createSite(db, body, clock()),
  }),
  defineRoute({
    method: 'GET',
    path: '/sites',
    summary: 'List the sites you may see',
    access: 'member',
    reply: z.object({ rows: z.array(site) }),
    async handle({ services: { db }, caller }) {
      return { rows: (await listSites(db)).filter(({ id }) => reaches(caller, { kind: 'site', id })) };
    },
  }),
];
