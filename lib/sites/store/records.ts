import { notFound, RequestError } from '@/lib/common/errors';
import { newId } from '@/lib/common/secrets';
import type { Database, SqlReader } from '@/lib/db/database';
import { SITE_DEFAULTS, type Site, type SiteSettings } from '@/lib/sites/model/site';

/** Lists are JSON text, and SQLite gives booleans as 0 and 1. */
type SiteRow = {
  [Field in keyof Site]: Site[Field] extends unknown[]
    ? string
    : Site[Field] extends boolean
      ? boolean | number
      : Site[Field];
};

function toSite(row: SiteRow): Site {
  return {
    key: row.key,
    id: row.id,
    domain: row.domain,
    timeZone: row.timeZone,
    aliases: JSON.parse(row.aliases),
    keepParams: JSON.parse(row.keepParams),
    labels: JSON.parse(row.labels),
    autoEvents: JSON.parse(row.autoEvents),
    publicCounts: Boolean(row.publicCounts),
    learnPaths: Boolean(row.learnPaths),
    sendDetail: Boolean(row.sendDetail),
    honourDoNotTrack: Boolean(row.honourDoNotTrack),
    simulated: Boolean(row.simulated),
  };
}

export async function findSite(db: SqlReader, id: string): Promise<Site | null> {
  const [row] = await db.query<SiteRow>('SELECT * FROM "Site" WHERE "id" = ?', [id]);
  return row ? toSite(row) : null;
}

export async function requireSite(db: SqlReader, id: string): Promise<Site> {
  const site = await findSite(db, id);
  if (!site) throw notFound('site');
  return site;
}

export async function listSites(db: SqlReader): Promise<Site[]> {
  return (await db.query<SiteRow>('SELECT * FROM "Site" ORDER BY "domain", "key"')).map(toSite);
}

type ListName = 'aliases' | 'keepParams' | 'labels' | 'autoEvents';

function listsAsText(settings: SiteSettings): Record<ListName, string> {
  const text = (name: ListName): string => JSON.stringify([...new Set<string>(settings[name])]);
  return {
    aliases: text('aliases'),
    keepParams: text('keepParams'),
    labels: text('labels'),
    autoEvents: text('autoEvents'),
  };
}

export type NewSite = Pick<SiteSettings, 'domain'> & Partial<Omit<Site, 'key'>>;

export function createSite(db: Database, given: NewSite, now: number): Promise<Site> {
  const site = { id: newId(), ...SITE_DEFAULTS, ...given };
  return db.write(async (models) => {
    const row = await models.site.create({
      data: { ...site, ...listsAsText(site), createdAt: new Date(now) },
    });
    await models.siteTotal.create({ data: { siteKey: row.key } });
    return toSite(row);
  });
}

/** Whether any day has been counted or imported. Days are in the site's time zone, so that can no longer change. */
export async function hasData(db: SqlReader, site: Site): Promise<boolean> {
  const rows = await db.query(
    `SELECT 1 WHERE EXISTS (SELECT 1 FROM "SiteDay" WHERE "siteKey" = ?)
       OR EXISTS (SELECT 1 FROM "ImportedDay" WHERE "siteKey" = ?)`,
    [site.key, site.key],
  );
  return rows.length > 0;
}

export async function updateSite(db: Database, site: Site, changes: Partial<SiteSettings>): Promise<Site> {
  if ((changes.timeZone ?? site.timeZone) !== site.timeZone && (await hasData(db, site))) {
    const message = `The time zone cannot change once a site has data: its days are counted in ${site.timeZone}.`;
    throw new RequestError(409, 'time_zone_locked', message);
  }
  // Only what was given is written, so that two people changing different settings both succeed.
  const stored = { ...changes, ...listsAsText({ ...site, ...changes }) };
  const data = Object.fromEntries(Object.entries(stored).filter(([name]) => name in changes));
  await db.prisma.site.updateMany({ where: { key: site.key }, data });
  return requireSite(db, site.id);
}
