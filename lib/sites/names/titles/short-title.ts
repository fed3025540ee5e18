/** Takes the site's name off a page's title, as a list would repeat it in every row. */
import { MAX_TITLE_LENGTH, tidyTitle } from '@/lib/sites/model/titles';
import type { PageHead } from './page-head';

/** Chinese sites write theirs without spaces. */
const SEPARATOR = / (?:[-–—·•»«›~/]|::|--) | ?[|｜_] ?|(?<=\p{Script=Han})[-–—]+|[-–—]+(?=\p{Script=Han})/gu;

/** Each way to cut a title in two at a separator, from left to right. */
function cutsOf(title: string): { before: string; after: string }[] {
  return [...title.matchAll(SEPARATOR)]
    .map(({ 0: mark, index }) => ({
      before: title.slice(0, index).trim(),
      after: title.slice(index + mark.length).trim(),
    }))
    .filter(({ before, after }) => before && after);
}

function withoutSiteName({ title, sharingTitle, siteName }: PageHead, homeTitle: string): string {
  const homeParts = cutsOf(homeTitle).flatMap(({ before, after }) => [before, after]);
  const names = new Set([siteName, homeTitle, ...homeParts].map((name) => name.toLowerCase()));
  const isName = (text: string): boolean => names.has(text.toLowerCase());
  const cuts = cutsOf(title);
  return (
    cuts.find(({ after }) => isName(after))?.before ??
    cuts.findLast(({ before }) => isName(before))?.after ??
    cuts.find(({ before }) => before === sharingTitle)?.before ??
    title
  );
}

/** The home page keeps its whole title, which is where the site's name belongs. */
export function shortTitle(head: PageHead, homeTitle: string | null): string {
  const characters = [...(head.title === homeTitle ? head.title : withoutSiteName(head, homeTitle ?? ''))];
  const isTooLong = characters.length > MAX_TITLE_LENGTH;
  return tidyTitle(isTooLong ? `${characters.slice(0, MAX_TITLE_LENGTH - 1).join('')}…` : characters.join(''));
}
