import { z } from 'zod';
import { listResources, requireAmong } from '@/lib/accounts/resources';
import { DEFAULT_SILENCE_HOURS, MAX_SILENCE_HOURS, TOPICS } from '@/lib/alerts/alert';
import { SMTP_SECURITY, TARGET_KINDS, TELEGRAM_API, WEBHOOK_FORMATS } from '@/lib/alerts/channels/channel';
import {
  completeTarget,
  createDestination,
  deleteDestination,
  listDestinations,
  requireDestination,
  updateDestination,
  withoutSecrets,
} from '@/lib/alerts/destinations';
import { listMessages, MESSAGE_STATES } from '@/lib/alerts/outbox';
import { send } from '@/lib/alerts/send';
import { encryptTarget } from '@/lib/alerts/stored-target';
import { failureInEnglish } from '@/lib/alerts/wording';
import { defineRoute } from '@/lib/api/route';
import { done, DONE, expected, resource } from '@/lib/api/schemas';
import { RequestError } from '@/lib/common/errors';
import { LOCALES } from '@/lib/common/locale';
import type { Resource } from '@/lib/common/resource';
import { newId } from '@/lib/common/secrets';
import type { Database } from '@/lib/db/database';

const webAddress = z.url({ protocol: /^https?$/, error: 'must start with http:// or https://' }).max(2000);
const mailAddress = z.email({ pattern: z.regexes.html5Email, error: 'must be an email address' }).max(254);

const botToken = z.string().regex(/^\d{1,20}:[\w-]{10,100}$/, 'must be a token from @BotFather, such as 123456:AAH…');
const chatId = z
  .union([z.string(), z.int().transform(String)])
  .pipe(z.string().regex(/^(-?\d{1,20}|@\w{4,64})$/, 'must be a chat’s number or a channel’s @name'));
const threadId = z.int32().min(1).describe('A forum’s topic: Telegram’s `message_thread_id`.');
const format = z
  .enum(WEBHOOK_FORMATS)
  .describe('Default: the chat service that the URL belongs to, or else `footfall`.');
const signingSecret = z.string().min(1).max(200).describe('Of a Feishu or DingTalk bot that checks signatures.');
const user = z.string().min(1).max(254);
const password = z.string().min(1).max(1000);
const recipients = z.array(mailAddress).min(1).max(10);

const telegram = z.strictObject({
  kind: z.literal('telegram'),
  botToken,
  chatId,
  threadId: threadId.optional(),
  apiUrl: webAddress.default(TELEGRAM_API).describe('For a Bot API server of your own.'),
});

const webhook = z.strictObject({
  kind: z.literal('webhook'),
  url: webAddress,
  format: format.optional(),
  signingSecret: signingSecret.optional(),
});

const smtp = z
  .strictObject({
    kind: z.literal('smtp'),
    host: z.string().regex(/^[\w.:-]{1,253}$/, 'must be a host name or an address'),
    port: z.int().min(1).max(65_535).default(587),
    security: z.enum(SMTP_SECURITY).default('starttls'),
    user: user.optional(),
    password: password.optional(),
    from: mailAddress,
    to: recipients,
  })
  .refine(({ user, password }) => !user === !password, 'needs both user and password, or neither');

const target = z.discriminatedUnion('kind', [telegram, webhook, smtp]);

/** What can be changed without giving the whole target again. */
const targetParts = z.object({
  botToken,
  chatId,
  threadId: threadId.nullable(),
  format,
  signingSecret: signingSecret.nullable(),
  user,
  password,
  from: mailAddress,
  to: recipients,
});

const failure = z.object({
  cause: z.string(),
  host: z.string().optional(),
  service: z.string().optional(),
  code: z.string().optional().describe('The HTTP status, or the system’s or the service’s error code.'),
  advice: z.string().optional(),
  quote: z.string().optional().describe('The other side’s own words.'),
  refused: z.array(z.string()).optional().describe('Mail recipients that were refused.'),
  reached: z.array(z.string()).optional().describe('Mail recipients that have the message all the same.'),
});

const settings = z.object({
  name: z.string().trim().min(1).max(80),
  locale: z.enum(LOCALES),
  topics: z.array(z.enum(TOPICS)).max(TOPICS.length).describe('Default: all. None pauses the destination.'),
  resources: z.array(resource).max(1000).nullable().describe('Default: null, for every site and bot.'),
  silenceHours: z.int().min(1).max(MAX_SILENCE_HOURS).describe(`Default: ${DEFAULT_SILENCE_HOURS}.`),
});

const destination = settings.extend({
  id: z.string(),
  kind: z.enum(TARGET_KINDS),
  address: z.string().describe('Where messages go, without any secret.'),
  credentials: z.object({ revision: z.string() }).describe('Changes with the target. For `expected`, beside a secret.'),
  chatId: z.string().optional(),
  threadId: z.int().nullable().optional(),
  format: z.enum(WEBHOOK_FORMATS).optional(),
  from: z.string().optional(),
  to: z.array(z.string()).optional(),
  attemptedAt: z.iso.datetime().nullable().describe('Of the latest attempt, a test included.'),
  failure: failure.nullable().describe('Why that attempt failed.'),
});

const savedDestination = destination.extend({
  secret: z.string().optional().describe('A webhook’s signing secret. Shown once, when its target is set.'),
});

const message = z.object({
  id: z.string(),
  destinationId: z.string(),
  alert: z.looseObject({ type: z.string() }),
  state: z.enum(MESSAGE_STATES),
  attempts: z.int(),
  nextAttemptAt: z.iso.datetime().nullable(),
  lastError: z.string().nullable(),
  createdAt: z.iso.datetime(),
  failure: failure.nullable().describe('The facts of `lastError`.'),
});

/** A mistyped id would otherwise be a destination that never speaks. */
async function checkResources(db: Database, resources: Resource[] | null | undefined): Promise<void> {
  if (resources) requireAmong(resources, await listResources(db.prisma));
}

export const alertRoutes = [
  defineRoute({
    method: 'GET',
    path: '/alerts/destinations',
    summary: 'List where alerts go',
    access: 'admin',
    reply: z.object({ rows: z.array(destination) }),
    async handle({ services: { db, serverKey } }) {
      const key = await serverKey();
      return { rows: (await listDestinations(db)).map((row) => withoutSecrets(key, row)) };
    },
  }),
  defineRoute({
    method: 'POST',
    path: '/alerts/destinations',
    summary: 'Add a destination for alerts',
    access: 'admin',
    body: settings.partial().required({ name: true }).extend({ target }).strict(),
    status: 201,
    reply: savedDestination,
    async handle({ services: { db, clock, serverKey }, body }) {
      await checkResources(db, body.resources);
      const target = completeTarget(body.target);
      const key = await serverKey();
      const created = await createDestination(db, { ...body, target: encryptTarget(key, target) }, clock());
      return { ...withoutSecrets(key, created), ...(target.kind === 'webhook' && { secret: target.secret }) };
    },
  }),
  defineRoute({
    method: 'PATCH',
    path: '/alerts/destinations/{destinationId}',
    summary:
      'Change a destination. Another server needs a whole `target`, so stored credentials cannot be sent elsewhere',
    access: 'admin',
    body: settings
      .extend({ target, ...targetParts.shape, expected })
      .partial()
      .strict(),
    reply: savedDestination,
    async handle({ services: { db, serverKey }, params, body }) {
      await checkResources(db, body.resources);
      const target = body.target && completeTarget(body.target);
      const key = await serverKey();
      const changes = { ...settings.partial().parse(body), target, parts: targetParts.partial().parse(body) };
      const updated = await updateDestination(db, key, params.destinationId, changes, body.expected);
      return { ...withoutSecrets(key, updated), ...(target?.kind === 'webhook' && { secret: target.secret }) };
    },
  }),
  defineRoute({
    method: 'DELETE',
    path: '/alerts/destinations/{destinationId}',
    summary: 'Remove a destination and its messages',
    access: 'admin',
    reply: done,
    handle: ({ services: { db }, params }) => deleteDestination(db, params.destinationId).then(() => DONE),
  }),
  defineRoute({
    method: 'POST',
    path: '/alerts/destinations/{destinationId}/test',
    summary: 'Send a test message now; 422 with the cause where it does not arrive',
    access: 'admin',
    reply: done,
    async handle({ services, params }) {
      const destination = await requireDestination(services.db, params.destinationId);
      const error = await send(services, destination, {
        id: newId(),
        alert: { type: 'test' },
        createdAt: new Date(services.clock()),
        reached: [],
      });
      if (error) {
        throw new RequestError(422, 'not_delivered', await failureInEnglish(error.failure), undefined, error.failure);
      }
      return DONE;
    },
  }),
  defineRoute({
    method: 'GET',
    path: '/alerts/messages',
    summary: 'The latest alerts, and whether they arrived',
    access: 'admin',
    query: z.object({ limit: z.coerce.number().int().min(1).max(1000).default(50) }),
    reply: z.object({ rows: z.array(message) }),
    async handle({ services: { db }, query }) {
      const rows = (await listMessages(db, query.limit)).map((row) => ({
        ...row,
        alert: { ...row.alert },
        nextAttemptAt: row.state === 'pending' ? row.nextAttemptAt.toISOString() : null,
        createdAt: row.createdAt.toISOString(),
      }));
      return { rows };
    },
  }),
];
