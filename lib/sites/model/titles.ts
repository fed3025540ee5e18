/** What pages are called, where that comes from, and why it may be missing. */
import { z } from 'zod';
import { nameList } from './shapes';

export const MAX_TITLE_LENGTH = 200;

/** The strongest first. */
export const TITLE_ORIGINS = ['typed', 'fetched', 'imported'] as const;
export type TitleOrigin = (typeof TITLE_ORIGINS)[number];

/** Those that say nothing about the page itself, and hold up the whole site. */
export const SITE_PROBLEMS = ['private_address', 'unreachable', 'timeout', 'busy'] as const;
export type SiteProblem = (typeof SITE_PROBLEMS)[number];

/** With one of these, a title that was fetched earlier is no longer fit for a public link. */
export const GONE_PROBLEMS = ['not_found', 'redirected', 'echo'] as const;

/** These are stored, so none is ever renamed. */
export const TITLE_PROBLEMS = [
  ...SITE_PROBLEMS,
  ...GONE_PROBLEMS,
  'refused',
  'server_error',
  'no_title',
  'same_title',
  'hash_route',
  'removed',
] as const;
export type TitleProblem = (typeof TITLE_PROBLEMS)[number];

export function isSiteProblem(problem: string): problem is SiteProblem {
  return (SITE_PROBLEMS as readonly string[]).includes(problem);
}

/** One line of plain text. Controls and direction overrides could garble a list. */
export function tidyTitle(text: string): string {
  return text
    .replace(/[\u200b\u202a-\u202e\u2066-\u2069\p{Cs}]/gu, '')
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim();
}

export const titleFields = {
  title: z.string().nullable(),
  titleOrigin: z.enum(TITLE_ORIGINS).nullable(),
  titleProblem: z.enum(TITLE_PROBLEMS).nullable().describe('Why the last fetch gave no title'),
};

export const titledNameList = nameList.extend({ rows: z.array(nameList.shape.rows.element.extend(titleFields)) });
export type TitledNameList = z.infer<typeof titledNameList>;

export const pageTitle = z.object(titleFields).omit({ titleProblem: true });
export type PageTitle = z.infer<typeof pageTitle>;

export const titleCounts = z.object({
  namedPages: z.int(),
  titledPages: z.int().describe('Named pages with a title of any origin'),
  waitingPages: z.int().describe('Named pages that are due to be fetched'),
});

export const titleStatus = titleCounts.extend({
  address: z.string().nullable().describe('Where the owner said that the site is. Null where it is found by trying'),
  fetchesFrom: z.string().describe('The scheme, host and port that answered, or else the first to be tried'),
  problem: z.enum(SITE_PROBLEMS).nullable().describe('Why fetching is paused for the whole site'),
  retryAt: z.iso.datetime().nullable().describe('When that pause ends'),
  rows: z
    .array(z.object({ problem: z.enum(TITLE_PROBLEMS), pages: z.int() }))
    .describe('Pages without a title, by why the last fetch gave none'),
});
export type TitleStatus = z.infer<typeof titleStatus>;
