import { randomBytes } from 'node:crypto';
import { invalid, notFound } from '@/lib/common/errors';
import type { Locale } from '@/lib/common/locale';
import type { Resource } from '@/lib/common/resource';
import { newId } from '@/lib/common/secrets';
import type { Database, Models } from '@/lib/db/database';
import { DEFAULT_SILENCE_HOURS, TOPICS, type Topic } from './alert';
import type { Target, WebhookTarget } from './channels/channel';
import { addressOf, type StoredTarget } from './stored-target';

const MAX_DESTINATIONS = 50;

export interface DestinationSettings {
  name: string;
  locale: Locale;
  topics: Topic[];
  /** Null for every site and bot, later ones included. */
  resources: Resource[] | null;
  silenceHours: number;
  target: StoredTarget;
}

export interface Destination extends DestinationSettings {
  id: string;
  createdAt: Date;
}

export interface ShownDestination extends Omit<Destination, 'target' | 'createdAt'> {
  kind: Target['kind'];
  address: string;
}

export type NewDestination = Pick<DestinationSettings, 'name' | 'target'> & Partial<DestinationSettings>;

/** A target as its owner gives it: Footfall makes a webhook's secret. */
export type GivenTarget = Exclude<Target, WebhookTarget> | Omit<WebhookTarget, 'secret'>;

type Row = Awaited<ReturnType<Models['alertDestination']['findFirstOrThrow']>>;

function toDestination(row: Row): Destination {
  return {
    ...row,
    locale: row.locale as Locale,
    topics: JSON.parse(row.topics),
    resources: JSON.parse(row.resources ?? 'null'),
    target: JSON.parse(row.target),
  };
}

function toColumns(settings: DestinationSettings): Omit<Row, 'id' | 'createdAt'> {
  const { name, locale, silenceHours, topics, resources, target } = settings;
  return {
    name,
    locale,
    silenceHours,
    topics: JSON.stringify([...new Set(topics)]),
    resources: resources && JSON.stringify(resources),
    target: JSON.stringify(target),
  };
}

export function completeTarget(given: GivenTarget): Target {
  return given.kind === 'webhook' ? { ...given, secret: `whsec_${randomBytes(24).toString('base64')}` } : given;
}

export function withoutSecrets({ target, createdAt, ...settings }: Destination): ShownDestination {
  return { ...settings, kind: target.kind, address: addressOf(target) };
}

export async function listDestinations(db: Database): Promise<Destination[]> {
  const rows = await db.prisma.alertDestination.findMany({ orderBy: [{ createdAt: 'asc' }, { id: 'asc' }] });
  return rows.map(toDestination);
}

async function requireRow(models: Models, id: string): Promise<Row> {
  const row = await models.alertDestination.findUnique({ where: { id } });
  if (!row) throw notFound('destination');
  return row;
}

export async function requireDestination(db: Database, id: string): Promise<Destination> {
  return toDestination(await requireRow(db.prisma, id));
}

export function createDestination(db: Database, given: NewDestination, now: number): Promise<Destination> {
  const settings: DestinationSettings = {
    locale: 'en',
    topics: [...TOPICS],
    resources: null,
    silenceHours: DEFAULT_SILENCE_HOURS,
    ...given,
  };
  return db.write(async (models) => {
    if ((await models.alertDestination.count()) >= MAX_DESTINATIONS) {
      throw invalid(`There can be at most ${MAX_DESTINATIONS} destinations.`);
    }
    const data = { id: newId(), createdAt: new Date(now), ...toColumns(settings) };
    return toDestination(await models.alertDestination.create({ data }));
  });
}

export function updateDestination(
  db: Database,
  id: string,
  changes: Partial<DestinationSettings>,
): Promise<Destination> {
  return db.write(async (models) => {
    const data = toColumns({ ...toDestination(await requireRow(models, id)), ...changes });
    return toDestination(await models.alertDestination.update({ where: { id }, data }));
  });
}

export async function deleteDestination(db: Database, id: string): Promise<void> {
  const { count } = await db.prisma.alertDestination.deleteMany({ where: { id } });
  if (!count) throw notFound('destination');
}
