/** Reads what a web page calls itself. */
import { decodeBuffer, getEncoding } from 'encoding-sniffer';
import { Parser } from 'htmlparser2';
import { tidyTitle } from '@/lib/sites/model/titles';

/** Far beyond any title that is kept. It bounds the work on the text. */
const MAX_TEXT_LENGTH = 1_000;
/** Browsers also honour a charset that is declared after the standard's first 1,024 bytes. */
const CHARSET_WITHIN_BYTES = 65_536;
/** The parser's work for each tag grows with the depth, so it is stopped in a page that never closes its tags. */
const MAX_DEPTH = 256;

/** A `<title>` inside one of these is not the page's. */
const FOREIGN_TAGS = new Set(['svg', 'math', 'template', 'noscript']);

/** Each is empty where the page has none. */
export interface PageHead {
  title: string;
  /** `og:title`, which usually lacks the site's name. */
  sharingTitle: string;
  /** `og:site_name`. */
  siteName: string;
  /** The page only sends the browser on, as static sites do for an address that has moved. */
  isRedirect: boolean;
}

function textOf(bytes: Buffer, contentType: string): string {
  const options = {
    transportLayerEncodingLabel: /charset\s*=\s*["']?([\w-]+)/i.exec(contentType)?.[1],
    defaultEncoding: 'utf-8',
    maxBytes: CHARSET_WITHIN_BYTES,
  };
  // The standard's name for encodings that browsers refuse to read, such as HZ-GB-2312. Decoding one throws.
  return getEncoding(bytes, options) === 'replacement' ? '' : decodeBuffer(bytes, options);
}

export function readPageHead(bytes: Buffer, contentType = ''): PageHead {
  const metas = new Map<string, string>();
  let title: string | undefined;
  let isInTitle = false;
  let depth = 0;
  let foreignDepth = 0;

  const parser: Parser = new Parser({
    onopentag(tag, { property, name, content = '', 'http-equiv': header }) {
      if (++depth > MAX_DEPTH) parser.pause();
      if (FOREIGN_TAGS.has(tag)) foreignDepth++;
      if (foreignDepth) return;
      isInTitle = tag === 'title' && title === undefined;
      const key = tag === 'meta' && (property ?? name ?? header)?.toLowerCase();
      if (key && !metas.has(key)) metas.set(key, content);
    },
    ontext(text) {
      if (isInTitle) title = (title ?? '') + text;
    },
    onclosetag(tag, isImplied) {
      depth--;
      if (FOREIGN_TAGS.has(tag)) foreignDepth--;
      // A title that is never closed would take in the whole page.
      if (isInTitle && isImplied) title = '';
      isInTitle = false;
    },
  });
  parser.end(textOf(bytes, contentType));

  const tidy = (text = ''): string => tidyTitle(text).slice(0, MAX_TEXT_LENGTH);
  const sharingTitle = tidy(metas.get('og:title'));
  return {
    title: tidy(title) || sharingTitle,
    sharingTitle,
    siteName: tidy(metas.get('og:site_name')),
    isRedirect: /^\s*0\s*[;,]/.test(metas.get('refresh') ?? ''),
  };
}
