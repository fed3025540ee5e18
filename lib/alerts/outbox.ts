/** Messages are written down first and sent from there, so that neither a restart nor a second instance repeats one. */
import { listBots } from '@/lib/bots/store/sql/records';
import { MS_PER_HOUR, MS_PER_MINUTE } from '@/lib/common/clock';
import { resourceKey } from '@/lib/common/resource';
import { newId } from '@/lib/common/secrets';
import type { Database, Models } from '@/lib/db/database';
import { isUniqueViolation } from '@/lib/db/prisma-errors';
import { MS_PER_DAY } from '@/lib/protocol/day';
import { listSites } from '@/lib/sites/store/records';
import type { Alert, Condition, EndedAlert, LastingAlert } from './alert';
import { listDestinations, type Destination } from './destinations';
import type { Failure } from './failure';
import { send, type AlertContext } from './send';
import { readFailure } from './stored-failure';
import { failureInEnglish } from './wording';

/** The waits between attempts: seven attempts in about a day. */
const RETRY_MINUTES = [1, 5, 15, 60, 360, 1080];
const MAX_ATTEMPTS = RETRY_MINUTES.length + 1;
const HISTORY_DAYS = 90;
const REPEAT_AFTER_MS = 6 * MS_PER_HOUR;
export const MESSAGE_STATES = ['pending', 'sent', 'failed'] as const;

/** Telegram takes 20 messages a minute for a group, and the outbox is looked at four times a minute. */
const MESSAGES_PER_ROUND = 5;

export interface Message {
  id: string;
  destinationId: string;
  alert: Alert;
  state: (typeof MESSAGE_STATES)[number];
  attempts: number;
  nextAttemptAt: Date;
  lastError: string | null;
  failure: Failure | null;
  /** The mail recipients that have it, while others do not. */
  reached: string[];
  deliveredAt: Date | null;
  createdAt: Date;
}

type Row = Awaited<ReturnType<Models['alertMessage']['findFirstOrThrow']>>;

function toMessage(row: Row): Message {
  return {
    ...row,
    alert: JSON.parse(row.alert),
    state: row.state as Message['state'],
    failure: readFailure(row.failure ?? row.lastError),
    reached: JSON.parse(row.reached ?? '[]'),
  };
}

export async function isQueued(db: Database, destinationId: string, condition: string): Promise<boolean> {
  return (await db.prisma.alertMessage.count({ where: { destinationId, condition } })) > 0;
}

/** A condition of the installation that comes and goes is held back for a while, and told then if it still holds. */
async function wasToldLately(db: Database, destinationId: string, alert: Alert, now: number): Promise<boolean> {
  if ('subject' in alert) return false;
  const where = { destinationId, alert: JSON.stringify(alert), createdAt: { gt: new Date(now - REPEAT_AFTER_MS) } };
  return (await db.prisma.alertMessage.count({ where })) > 0;
}

type NewRow = Pick<
  Row,
  'id' | 'destinationId' | 'subject' | 'alert' | 'state' | 'attempts' | 'nextAttemptAt' | 'createdAt'
>;

function newRow(destinationId: string, alert: Alert, now: number): NewRow {
  return {
    id: newId(),
    destinationId,
    subject: 'subject' in alert ? resourceKey(alert.subject) : null,
    alert: JSON.stringify(alert),
    state: 'pending',
    attempts: 0,
    nextAttemptAt: new Date(now),
    createdAt: new Date(now),
  };
}

export async function enqueue(
  db: Database,
  destinationId: string,
  { key, alert }: Condition,
  now: number,
): Promise<void> {
  const awaitsEnd = alert.type !== 'weekly';
  const queued = await db.prisma.alertMessage.findFirst({ where: { destinationId, condition: key } });
  // A row from before ends were told: its condition is seen to hold, so its end is still to come.
  if (queued?.awaitsEnd === null) {
    await db.prisma.alertMessage.updateMany({ where: { id: queued.id, awaitsEnd: null }, data: { awaitsEnd } });
  }
  if (queued || (await wasToldLately(db, destinationId, alert, now))) return;
  const data = { ...newRow(destinationId, alert, now), condition: key, awaitsEnd };
  await db.prisma.alertMessage.create({ data }).catch((error: unknown) => {
    if (!isUniqueViolation(error)) throw error;
  });
}

/** A message about a condition whose end has not been seen. */
export interface OpenMessage extends Message {
  alert: LastingAlert;
  condition: string | null;
}

/** `subject` is null for the installation's conditions. */
export async function listOpen(db: Database, subject: string | null): Promise<OpenMessage[]> {
  const rows = await db.prisma.alertMessage.findMany({ where: { subject, awaitsEnd: true } });
  return rows.map(toMessage) as OpenMessage[];
}

/** Closes a message and queues its `end`, if any, in one transaction: only one instance can. */
export function closeMessage(db: Database, message: OpenMessage, end: EndedAlert | null, now: number): Promise<void> {
  return db.write(async ({ alertMessage }) => {
    const where = { id: message.id, awaitsEnd: true };
    const { count } = await alertMessage.updateMany({ where, data: { awaitsEnd: false } });
    if (count && end) await alertMessage.create({ data: newRow(message.destinationId, end, now) });
  });
}

/** Lets the installation's conditions that have cleared be told again. */
export async function releaseCleared(db: Database, holding: readonly string[]): Promise<void> {
  await db.prisma.alertMessage.updateMany({
    where: { subject: null, condition: { notIn: [...holding] } },
    data: { condition: null },
  });
}

/** Drops old messages, and those about sites and bots that have been deleted. */
export async function pruneMessages(db: Database, now: number): Promise<void> {
  await db.prisma.alertMessage.deleteMany({ where: { createdAt: { lt: new Date(now - HISTORY_DAYS * MS_PER_DAY) } } });
  // Subjects are read first, so that one which is added meanwhile is not taken for deleted.
  const told = await db.prisma.alertMessage.groupBy({ by: ['subject'] });
  const sites = (await listSites(db)).map(({ id }) => resourceKey({ kind: 'site', id }));
  const bots = (await listBots(db)).map(({ id }) => resourceKey({ kind: 'bot', id }));
  const existing = new Set([...sites, ...bots]);
  for (const { subject } of told) {
    if (subject !== null && !existing.has(subject)) await db.prisma.alertMessage.deleteMany({ where: { subject } });
  }
}

export async function listMessages(db: Database, limit: number): Promise<Message[]> {
  const rows = await db.prisma.alertMessage.findMany({ orderBy: [{ createdAt: 'desc' }, { id: 'asc' }], take: limit });
  return rows.map(toMessage);
}

/** Resolves to whether the message went out. */
async function attempt(context: AlertContext, destination: Destination, message: Message): Promise<boolean> {
  const { db, clock, log } = context;
  const { id } = message;
  const attempts = message.attempts + 1;
  const waitMs = (RETRY_MINUTES[message.attempts] ?? 1) * MS_PER_MINUTE;
  // The retry is booked before sending. Only one instance can book it, and a crash in mid-send loses nothing.
  const booked = await db.prisma.alertMessage.updateMany({
    where: { id, state: 'pending', attempts: message.attempts },
    data: { attempts, nextAttemptAt: new Date(clock() + waitMs) },
  });
  if (!booked.count) return false;
  const error = await send(context, destination, message);
  if (!error) {
    const data = { state: 'sent', lastError: null, failure: null, reached: null, deliveredAt: new Date(clock()) };
    await db.prisma.alertMessage.updateMany({ where: { id }, data });
    return true;
  }
  const { failure, retryAfterSeconds } = error;
  const askedMs = Math.min(retryAfterSeconds * 1000, MS_PER_DAY);
  const lastError = await failureInEnglish(failure);
  log.warn({ destination: destination.id, attempts, reason: lastError }, 'An alert was not delivered');
  await db.prisma.alertMessage.updateMany({
    where: { id, state: 'pending' },
    data: {
      state: attempts < MAX_ATTEMPTS ? 'pending' : 'failed',
      lastError,
      failure: JSON.stringify(failure),
      reached: failure.reached && JSON.stringify(failure.reached),
      nextAttemptAt: new Date(clock() + Math.max(waitMs, askedMs)),
    },
  });
  return false;
}

async function deliverTo(context: AlertContext, destination: Destination): Promise<void> {
  const due = await context.db.prisma.alertMessage.findMany({
    where: { destinationId: destination.id, state: 'pending', nextAttemptAt: { lte: new Date(context.clock()) } },
    orderBy: { nextAttemptAt: 'asc' },
    take: MESSAGES_PER_ROUND,
  });
  // After one failure the rest wait for the next round, so that a dead server costs one timeout.
  for (const row of due) if (!(await attempt(context, destination, toMessage(row)))) return;
}

export async function deliverDue(context: AlertContext): Promise<void> {
  const destinations = await listDestinations(context.db);
  await Promise.all(destinations.map((destination) => deliverTo(context, destination)));
}
