import { createHash, randomBytes } from 'node:crypto';
import { notFound, RequestError } from '@/lib/common/errors';
import type { Locale } from '@/lib/common/locale';
import type { Resource } from '@/lib/common/resource';
import { newId } from '@/lib/common/secrets';
import { requireUnchanged, type Expected } from '@/lib/common/unchanged';
import type { Database, Models } from '@/lib/db/database';
import { DEFAULT_SILENCE_HOURS, TOPICS, type Topic } from './alert';
import { SECRET_PARTS, type Target, type WebhookTarget } from './channels/channel';
import type { Failure } from './failure';
import { readFailure } from './stored-failure';
import { addressOf, decryptTarget, encryptTarget, type StoredTarget } from './stored-target';
import { shownParts, withParts, type ShownParts, type TargetParts } from './target-parts';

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
  /** Of the latest attempt, a test included. */
  attemptedAt: Date | null;
  failure: Failure | null;
}

export interface ShownDestination extends Omit<Destination, 'target' | 'createdAt' | 'attemptedAt'>, ShownParts {
  /** ISO 8601. */
  attemptedAt: string | null;
  kind: Target['kind'];
  address: string;
  /** Stands for what is never shown, so that a change to it can be noticed. */
  credentials: { revision: string };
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
    failure: readFailure(row.failure),
  };
}

function toColumns(settings: DestinationSettings): Pick<Row, keyof DestinationSettings> {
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

export function withoutSecrets(serverKey: string, destination: Destination): ShownDestination {
  const { target, createdAt, attemptedAt, ...settings } = destination;
  const decrypted = decryptTarget(serverKey, target);
  return {
    ...settings,
    ...(decrypted && shownParts(decrypted)),
    kind: target.kind,
    address: addressOf(target),
    credentials: { revision: createHash('sha256').update(JSON.stringify(target)).digest('hex').slice(0, 12) },
    attemptedAt: attemptedAt?.toISOString() ?? null,
    // Known without trying: nothing can be sent.
    failure: decrypted ? settings.failure : { cause: 'credentials_unreadable' },
  };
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
      const message = `There can be at most ${MAX_DESTINATIONS} destinations.`;
      throw new RequestError(400, 'invalid_request', message, undefined, {
        cause: 'too_many',
        limit: MAX_DESTINATIONS,
      });
    }
    const data = { id: newId(), createdAt: new Date(now), ...toColumns(settings) };
    return toDestination(await models.alertDestination.create({ data }));
  });
}

export interface DestinationChanges extends Partial<Omit<DestinationSettings, 'target'>> {
  /** A whole one, in place of the stored one. */
  target?: Target;
  parts: TargetParts;
}

export function updateDestination(
  db: Database,
  serverKey: string,
  id: string,
  { target: replacement, parts, ...settings }: DestinationChanges,
  expected?: Expected,
): Promise<Destination> {
  const changesCredentials = replacement !== undefined || SECRET_PARTS.some((name) => name in parts);
  return db.write(async (models) => {
    // A write first, so that on PostgreSQL a second change waits for this one and reads what it stored.
    await models.alertDestination.updateMany({ where: { id }, data: { id } });
    const current = toDestination(await requireRow(models, id));
    const changes = { ...settings, ...parts, ...(changesCredentials && { credentials: 'new' }) };
    requireUnchanged(withoutSecrets(serverKey, current), changes, expected);
    const target = Object.keys(parts).length
      ? withParts(replacement ?? decryptTarget(serverKey, current.target), parts)
      : replacement;
    const data = {
      ...toColumns({ ...current, ...settings, target: target ? encryptTarget(serverKey, target) : current.target }),
      // How the old target fared says nothing of a new one.
      ...(replacement && { attemptedAt: null, failure: null }),
    };
    return toDestination(await models.alertDestination.update({ where: { id }, data }));
  });
}

export async function recordAttempt(db: Database, id: string, failure: Failure | null, now: number): Promise<void> {
  const data = { attemptedAt: new Date(now), failure: failure && JSON.stringify(failure) };
  await db.prisma.alertDestination.updateMany({ where: { id }, data });
}

export async function deleteDestination(db: Database, id: string): Promise<void> {
  const { count } = await db.prisma.alertDestination.deleteMany({ where: { id } });
  if (!count) throw notFound('destination');
}
