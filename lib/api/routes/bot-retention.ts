import { z } from 'zod';
import { defineRoute } from '@/lib/api/route';
import { date, rangeQuery, resolveRange } from '@/lib/api/schemas';
import { NAME, NAME_RULE } from '@/lib/bots/model/bot';
import { MAX_FUNNEL_STEPS, readSteps } from '@/lib/bots/model/funnel-steps';
import { botCohorts, botFunnel, type BotCohorts } from '@/lib/bots/model/retention-shapes';
import { readCohorts } from '@/lib/bots/queries/cohorts';
import { readFunnel } from '@/lib/bots/queries/funnel';
import { readBot } from '@/lib/bots/queries/reader';
import { lastWeeksFrom } from '@/lib/bots/queries/weeks';
import { invalid } from '@/lib/common/errors';
import type { CsvTable } from '@/lib/http/csv';

const DEFAULT_WEEKS = 12;

const cohortsQuery = rangeQuery.extend({
  from: date
    .optional()
    .describe(`A day of the first week. Default: ${DEFAULT_WEEKS} weeks ending with that of \`to\`.`),
  channel: z.string().regex(NAME, NAME_RULE).optional().describe('Those who started from it, in place of new users.'),
});

const funnelQuery = rangeQuery.extend({
  steps: z
    .string({ error: 'is required, as in steps=command:start,paid' })
    .describe(
      `Up to ${MAX_FUNNEL_STEPS} of \`channel:NAME\`, \`command:NAME\`, \`kind:NAME\`, \`users\`, \`paid\` and \`only_start\`, ` +
        'with commas between them. In a name, put a backslash before a comma or a backslash.',
    ),
});

/** The triangle, as a spreadsheet would lay it out. */
function cohortsTable({ rows }: BotCohorts): CsvTable {
  const fields = ['week', 'users', 'usersMargin', 'usersMissing', 'partial', 'isEarly'] as const;
  const cellFields = ['share', 'margin', 'missing', 'partial'] as const;
  const later = Array.from(
    { length: Math.max(0, ...rows.map(({ returned }) => returned.length)) },
    (_, index) => index,
  );
  return {
    columns: [...fields, ...later.flatMap((index) => cellFields.map((field) => `week${index + 1}.${field}`))],
    rows: rows.map((row) => [
      ...fields.map((field) => row[field]),
      ...later.flatMap((index) => cellFields.map((field) => row.returned[index]?.[field])),
    ]),
  };
}

export const botRetentionRoutes = [
  defineRoute({
    method: 'GET',
    path: '/bots/{botId}/cohorts',
    summary: 'Each week’s new users, or a channel’s, and the share who came back in later weeks',
    access: 'read',
    query: cohortsQuery,
    reply: botCohorts,
    table: cohortsTable,
    async handle({ services, params, query }) {
      const { scope, today, savedOnly } = await readBot(services.bots, params.botId);
      const range = resolveRange(query, today);
      const from = query.from ? range.from : lastWeeksFrom(range.to, DEFAULT_WEEKS);
      return { ...(await readCohorts(scope, { from, to: range.to }, query.channel)), savedOnly };
    },
  }),
  defineRoute({
    method: 'GET',
    path: '/bots/{botId}/funnel',
    summary: 'How many of the users who did one step also did each of the others, in any order',
    access: 'read',
    query: funnelQuery,
    reply: botFunnel,
    async handle({ services, params, query }) {
      const steps = readSteps(query.steps);
      if ('problem' in steps) throw invalid(`steps: ${steps.problem}.`, { path: ['steps'], rule: 'invalid' });
      const { scope, today, savedOnly } = await readBot(services.bots, params.botId);
      return { ...(await readFunnel(scope, resolveRange(query, today), steps)), savedOnly };
    },
  }),
];
