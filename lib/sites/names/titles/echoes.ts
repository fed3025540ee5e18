/**
 * Anyone can name a page, and a search page repeats its address in its title: `/search/buy-pills`. So does an honest
 * post, `/posts/hello`. They are told apart by asking for the address with a made-up word in place of the repeated one.
 */

/** A segment of the path without its file ending, or a parameter's name or value. */
const PART = /(?<=\/)[^/?]+?(?=(?:\.[a-z]{2,5})?(?:[/?]|$))|(?<=[?&])[^&=]+|(?<==)[^&]+/gi;
const WORD = /(?:(?!%[\da-f]{2})[^\s!-/:-@[-`{-~])+|(?:%[\da-f]{2})+/giu;
/** A site may cut a long text short. */
const COMPARED_LENGTH = 6;
/** Fewer repeated bytes than this are chance, and no message. */
const MIN_ECHO_BYTES = 3;

const fold = (text: string): string => text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();

export function holdsWord(title: string, word: string): boolean {
  return fold(title).includes(fold(word).slice(0, COMPARED_LENGTH));
}

/**
 * For each part of `page` that the title repeats, the page with `madeUp` in place of the last repeated word, which
 * leaves a fixed beginning as in `/find-pills`, and then in place of the first, which a title that is cut short still has.
 */
export function echoTests(page: string, title: string, madeUp: string): string[][] {
  return [...page.matchAll(PART)].flatMap((part) => {
    const words = [...part[0].matchAll(WORD)];
    // Text in escapes that stayed as written cannot be compared, so it is taken for repeated.
    const repeated = words.filter(([word]) => word.startsWith('%') || holdsWord(title, word));
    const [first, last] = [repeated[0], repeated.at(-1)];
    if (!first || !last || Buffer.byteLength(repeated.join('')) < MIN_ECHO_BYTES) return [];
    const replacing = ({ 0: word, index }: RegExpExecArray): string =>
      page.slice(0, part.index + index) + madeUp + page.slice(part.index + index + word.length);
    return [[...new Set([last, first])].map(replacing)];
  });
}
