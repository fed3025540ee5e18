import { z } from 'zod';
import { notFound, RequestError } from '@/lib/common/errors';
import { chunksOf } from '@/lib/common/lists';
import { newId } from '@/lib/common/secrets';
import { displayNameOf } from '@/lib/common/site-name';
import { requireUnchanged, type Expected } from '@/lib/common/unchanged';
import { booleanColumn, jsonColumn, sqlInstant, toRow } from '@/lib/db/columns';
import type { Database, SqlReader, SqlRow, SqlTransaction } from '@/lib/db/database';
import { exists, select } from '@/lib/db/select';
import { placeholders } from '@/lib/db/sql-text';
import { insertRow, updateRows } from '@/lib/db/write-rows';
import { refusedValues } from '@/lib/sites/model/removals';
import { AUTO_EVENTS, LABELS, SITE_DEFAULTS, type Site, type SiteSettings } from '@/lib/sites/model/site';
import { foldBacklog } from './backlog';
import { lockSites } from './lock';
import { recordSwitches, startHistories } from './measures';

const storedSite = z.object({
  key: z.number(),
  id: z.string(),
  domain: z.string(),
  name: z.string().nullable(),
  timeZone: z.string(),
  aliases: jsonColumn(z.array(z.string())),
  keepParams: jsonColumn(z.array(z.string())),
  labels: jsonColumn(z.array(z.enum(LABELS))),
  autoEvents: jsonColumn(z.array(z.enum(AUTO_EVENTS))),
  publicCounts: booleanColumn,
  learnPaths: booleanColumn,
  sendDetail: booleanColumn,
  honourDoNotTrack: booleanColumn,
  measureReading: booleanColumn,
  measureVitals: booleanColumn,
  arrivalDays: z.number(),
  goalPages: jsonColumn(z.array(z.object({ name: z.string(), path: z.string() }))),
  fetchTitles: booleanColumn,
  publicTopPages: booleanColumn,
  nameBrokenPages: booleanColumn,
  simulated: booleanColumn,
  refusedValues: jsonColumn(refusedValues),
  namesakes: z.number(),
});

const siteRow = storedSite.transform(({ namesakes, ...site }) => ({
  ...site,
  displayName: displayNameOf(site, namesakes),
}));

const SELECT_SITES = `SELECT *, (
    SELECT COUNT(*) FROM "Site" AS "older" WHERE "older"."key" < "Site"."key"
    AND COALESCE("older"."name", "older"."domain") = COALESCE("Site"."name", "Site"."domain")
  ) AS "namesakes" FROM "Site"`;

export async function findSite(db: SqlReader, id: string): Promise<Site | null> {
  const [site] = await select(db, siteRow, `${SELECT_SITES} WHERE "id" = ?`, [id]);
  return site ?? null;
}

const SITES_PER_QUERY = 100;

/** By id, for the public routes, which read each busy site every second. No `displayName` tells namesakes apart. */
export async function findSitesQuickly(db: SqlReader, ids: readonly string[]): Promise<Map<string, Site>> {
  const reads = Array.from(chunksOf(ids, SITES_PER_QUERY), (some) =>
    select(db, siteRow, `SELECT *, 0 AS "namesakes" FROM "Site" WHERE "id" IN (${placeholders(some)})`, some),
  );
  return new Map((await Promise.all(reads)).flat().map((site) => [site.id, site]));
}

export async function requireSite(db: SqlReader, id: string): Promise<Site> {
  const site = await findSite(db, id);
  if (!site) throw notFound('site');
  return site;
}

export function listSites(db: SqlReader): Promise<Site[]> {
  // Counting each site's namesakes by itself would take time with the square of their number.
  const namesakes = 'ROW_NUMBER() OVER (PARTITION BY COALESCE("name", "domain") ORDER BY "key") - 1';
  return select(db, siteRow, `SELECT *, ${namesakes} AS "namesakes" FROM "Site" ORDER BY "domain", "key"`);
}

function rowOf(settings: Partial<Site>): SqlRow {
  const distinct = (list: string[] | undefined): string[] | undefined => list && [...new Set(list)];
  const { aliases, keepParams, labels, autoEvents } = settings;
  return toRow({
    ...settings,
    aliases: distinct(aliases),
    keepParams: distinct(keepParams),
    labels: distinct(labels),
    autoEvents: distinct(autoEvents),
  });
}

/** Without this row the intake takes a site for deleted. */
export async function addTotalsRow(sql: SqlTransaction, siteKey: number): Promise<void> {
  await insertRow(sql, 'SiteTotal', { siteKey }, 'DO NOTHING');
}

export type NewSite = Pick<SiteSettings, 'domain'> & Partial<Omit<Site, 'key' | 'displayName'>>;

export function createSite(db: Database, given: NewSite, now: number): Promise<Site> {
  const settings = { id: newId(), ...SITE_DEFAULTS, ...given };
  return db.transaction(async (sql) => {
    await insertRow(sql, 'Site', { ...rowOf(settings), createdAt: sqlInstant(now) });
    const site = await requireSite(sql, settings.id);
    await addTotalsRow(sql, site.key);
    await startHistories(sql, site);
    return site;
  });
}

/** Whether any day has been counted or imported. Days are in the site's time zone, so that can no longer change. */
export async function hasData(db: SqlReader, site: Site): Promise<boolean> {
  const hasRows = (table: string): Promise<boolean> => exists(db, `"${table}" WHERE "siteKey" = ?`, [site.key]);
  return (await hasRows('SiteDay')) || hasRows('ImportedDay');
}

export async function updateSite(
  db: Database,
  site: Site,
  changes: Partial<SiteSettings>,
  now: number,
  expected?: Expected,
): Promise<Site> {
  if ((changes.timeZone ?? site.timeZone) !== site.timeZone && (await hasData(db, site))) {
    const message = `The time zone cannot change once a site has data: its days are counted in ${site.timeZone}.`;
    throw new RequestError(409, 'time_zone_locked', message);
  }
  // Only what was given is written, so that two people changing different settings both succeed.
  return db.transaction(async (sql) => {
    await lockSites(sql, [site.key]);
    await foldBacklog(sql, site.key);
    const before = await requireSite(sql, site.id);
    requireUnchanged(before, changes, expected);
    await updateRows(sql, 'Site', { key: site.key }, rowOf(changes));
    const after = await requireSite(sql, site.id);
    await recordSwitches(sql, before, after, now);
    return after;
  });
}
