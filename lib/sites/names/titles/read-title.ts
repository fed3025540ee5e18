/** Decides whether what a site answers is the title of the page that was asked for. */
import { randomInt } from 'node:crypto';
import { addressOfPage } from '@/lib/sites/model/page-address';
import { isSiteProblem, type SiteProblem, type TitleProblem } from '@/lib/sites/model/titles';
import type { DuePage, FetchOutcome } from '@/lib/sites/store/title-fetches';
import { echoTests, holdsWord } from './echoes';
import { shortTitle } from './short-title';
import type { Answer, SiteReader } from './site-reader';

const MAX_REPEATED_PARTS = 5;
const NOT_FOUND_TITLE =
  /^((error )?404\W*)?((page|post) )?(not found|404|(页面|文章)(不存在|未找到)|(未找到|找不到)页面)\W*$/i;

/** What is needed to judge the pages of a site. */
export interface Survey {
  origin: string;
  homeTitle: string | null;
  /** What an address that does not exist is called, where the site answers it with 200. */
  missingTitle: string | null;
}

/** Letters only, which every route takes and no site rewrites. */
function madeUpWord(): string {
  return `zq${String.fromCharCode(...Array.from({ length: 8 }, () => randomInt(97, 123)))}`;
}

const titleIn = (answer: Answer): string | null => ('head' in answer ? answer.head.title : null);

function siteProblemIn(answer: Answer): SiteProblem | undefined {
  return 'problem' in answer && isSiteProblem(answer.problem) ? answer.problem : undefined;
}

/** Finds the first of the origins that answers at all: a site in a folder may have no home page. */
export async function surveySite(read: SiteReader, origins: readonly string[]): Promise<Survey | SiteProblem> {
  let firstProblem: SiteProblem | undefined;
  for (const candidate of origins) {
    const home = await read(`${candidate}/`);
    const problem = siteProblemIn(home);
    if (problem === 'busy') return problem;
    firstProblem ??= problem;
    if (problem) continue;
    const origin = home.url?.origin ?? candidate;
    const missing = await read(`${origin}/footfall-${madeUpWord()}`);
    return siteProblemIn(missing) ?? { origin, homeTitle: titleIn(home), missingTitle: titleIn(missing) };
  }
  return firstProblem ?? 'unreachable';
}

async function findEcho(
  read: SiteReader,
  urlOf: (page: string) => string,
  page: string,
  title: string,
): Promise<TitleProblem | undefined> {
  const word = madeUpWord();
  const tests = echoTests(page, title, word);
  if (tests.length > MAX_REPEATED_PARTS) return 'echo';
  for (const testsOfPart of tests) {
    for (const test of testsOfPart) {
      const answer = await read(urlOf(test));
      if (holdsWord(titleIn(answer) ?? '', word)) return 'echo';
      // A test that got no answer has not been passed.
      const problem = siteProblemIn(answer);
      if (problem) return problem;
      // The site does not take just any text there.
      if ('problem' in answer) break;
    }
  }
  return undefined;
}

async function readAt(read: SiteReader, survey: Survey, page: string, withSlash: boolean): Promise<FetchOutcome> {
  const { origin, homeTitle, missingTitle } = survey;
  const urlOf = (path: string): string => origin + addressOfPage(path, withSlash);
  const answer = await read(urlOf(page));
  if ('problem' in answer) return { problem: answer.problem };
  const { head } = answer;
  const title = shortTitle(head, homeTitle);
  if (page === '/') return { title, needsSlash: false };
  if (head.title === homeTitle) return { problem: 'same_title' };
  if (head.title === missingTitle || NOT_FOUND_TITLE.test(title)) return { problem: 'not_found' };
  const problem = await findEcho(read, urlOf, page, title);
  return problem ? { problem } : { title, needsSlash: withSlash };
}

/** A page's name has no trailing slash, and some servers know the page only with one. */
export async function readTitle(
  read: SiteReader,
  survey: Survey,
  { path, needsSlash }: DuePage,
): Promise<FetchOutcome> {
  const first = await readAt(read, survey, path, needsSlash);
  const mayBeSpelling =
    'problem' in first && ['not_found', 'refused', 'redirected', 'same_title'].includes(first.problem);
  if (!mayBeSpelling || /^\/(\?|$)|\.(html?|php)(\?|$)/.test(path)) return first;
  const second = await readAt(read, survey, path, !needsSlash);
  return 'title' in second || second.problem === 'echo' || isSiteProblem(second.problem) ? second : first;
}
