/**
 * Anyone can name a page, and a search page repeats its address in its title: `/search/buy-pills`. So does an honest
 * post, `/posts/hello`. They are told apart by asking for the address with a made-up word in place of the repeated one.
 */

/** A segment of the path without its file ending, or the value of a parameter. */
const PART = /(?<=\/)[^/?]+?(?=(?:\.[a-z]{2,5})?(?:[/?]|$))|(?<==)[^&]+/gi;
const WORD = /(?:(?!%[\da-f]{2})[^\s!-/:-@[-`{-~])+|%[\da-f]{2}/giu;
/** A site may cut a long text short. */
const COMPARED_LENGTH = 6;
/** Fewer repeated bytes than this are chance, and no message. */
const MIN_ECHO_BYTES = 3;

const fold = (text: string): string => text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();

export function holdsWord(title: string, word: string): boolean {
  return fold(title).includes(fold(word).slice(0, COMPARED_LENGTH));
}

/** For each part of `page` that the title repeats, the page with `madeUp` in place of the last repeated word. */
export function echoTests(page: string, title: string, madeUp: string): string[] {
  return [...page.matchAll(PART)].flatMap((part) => {
    const words = [...part[0].matchAll(WORD)];
    // Text in escapes that stayed as written cannot be compared, so it is taken for repeated.
    const repeated = words.filter(([word]) => word.startsWith('%') || holdsWord(title, word));
    const last = repeated.at(-1);
    if (!last || Buffer.byteLength(repeated.join('')) < MIN_ECHO_BYTES) return [];
    const start = part.index + (last[0].startsWith('%') ? 0 : last.index);
    const end = part.index + last.index + last[0].length;
    return page.slice(0, start) + madeUp + page.slice(end);
  });
}
