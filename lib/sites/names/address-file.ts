/** Reads what owners name pages from: an XML sitemap or sitemap index, or a list of addresses, plain or gzipped. */
import { Readable } from 'node:stream';
import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { XMLParser } from 'fast-xml-parser';
import { decodeText } from '@/lib/common/decode-text';
import { isHostOf, normaliseDomain } from '@/lib/sites/model/domains';
import type { Site } from '@/lib/sites/model/site';
import { unreadable } from './unreadable';

/** The sitemap protocol's own limit, before and after unpacking. */
export const MAX_SITEMAP_BYTES = 50 * 1024 * 1024;

const MAX_LINES = 400_000;
const MAX_LINE_LENGTH = 100_000;

export interface AddressFile {
  addresses: string[];
  /** The further sitemaps that an index lists. */
  sitemaps: string[];
  /** Lines of a list that hold no address. */
  skipped: { line: number; text: string }[];
}

const KEPT_TAGS = new Set(['urlset', 'url', 'sitemapindex', 'sitemap', 'loc']);

const parser = new XMLParser({
  removeNSPrefix: true,
  parseTagValue: false,
  htmlEntities: true,
  transformTagName: (name) => name.toLowerCase(),
  isArray: (name) => KEPT_TAGS.has(name),
  // Dates, images and alternates make up most of a large sitemap.
  updateTag: (name) => KEPT_TAGS.has(name) && name,
});

function childrenOf(nodes: unknown[], name: string): unknown[] {
  return nodes.flatMap((node) => (node as Record<string, unknown[] | undefined> | null)?.[name] ?? []);
}

function readXml(text: string): AddressFile {
  const root = /<(?:[\w.-]{1,40}:)?(urlset|sitemapindex|html|!entity)[\s/>]/i.exec(text)?.[1]?.toLowerCase();
  if (root === '!entity') throw unreadable('entities', 'The XML defines entities, which a sitemap has no use for.');
  if (root === 'html' || /^<!doctype html/i.test(text))
    throw unreadable('webPage', 'This is a web page, not a sitemap.');
  if (!root) throw unreadable('otherXml', 'This XML is not a sitemap: it has no <urlset> or <sitemapindex>.');
  if (!new RegExp(`</([\\w.-]{1,40}:)?${root}\\s*>|<${root}[^<>]{0,2000}/>`, 'i').test(text)) {
    throw unreadable('cutShort', `The sitemap is cut short: its <${root}> is never closed.`);
  }
  let document;
  try {
    document = parser.parse(text);
  } catch (error) {
    throw unreadable('brokenXml', `The sitemap’s XML is broken: ${(error as Error).message.slice(0, 200)}`);
  }
  const locations = (entry: string): string[] =>
    childrenOf(childrenOf(childrenOf([document], root), entry), 'loc').flatMap((loc) =>
      typeof loc === 'string' && loc.trim() ? loc.trim() : [],
    );
  return { addresses: locations('url'), sitemaps: locations('sitemap'), skipped: [] };
}

function isAddress(text: string, site: Site): boolean {
  return /^(https?:\/\/|\/)/i.test(text) || isHostOf(site, normaliseDomain(text) ?? '');
}

/** Takes rows pasted from a spreadsheet, bulleted lines, and several URLs on a line. A path may hold spaces and commas. */
function addressesIn(line: string, site: Site): string[] {
  return line
    .split(/\t|"[,;]|[,;]"|[\s,;，；](?="?https?:\/\/)/i)
    .map((cell) =>
      cell
        .trim()
        .replace(/^(?:[-*•]|\d+[.)])\s+/, '')
        .replace(/^"|[",;，；]{1,20}$/g, '')
        // A path may itself end in either mark, so the closing one goes only with its opening one.
        .replace(/^'(.*?)'?$|^<(.*?)>?$/, '$1$2')
        .trim(),
    )
    .filter((cell) => isAddress(cell, site));
}

/** Paths may hold commas, so lines are cut into cells only under a header, or where every one ends in a number. */
function tableDelimiter(lines: string[]): ',' | ';' | undefined {
  const filled = lines.map((line) => line.trim()).filter(Boolean);
  const headers = filled.slice(
    0,
    filled.findIndex((line) => line.includes('/')),
  );
  return ([';', ','] as const).find((delimiter) => {
    const isTable =
      headers.some((line) => line.includes(delimiter)) || filled.every((line) => /[,;] ?\d{1,15}$/.test(line));
    return isTable && filled.every((line) => line.includes(delimiter) || !line.includes('/'));
  });
}

const CELLS = { ',': /"[^"]*"|[^,]+/g, ';': /"[^"]*"|[^;]+/g };

export function readAddressList(text: string, site: Site): AddressFile {
  const file: AddressFile = { addresses: [], sitemaps: [], skipped: [] };
  const lines = text.split(/\r\n?|\n/, MAX_LINES + 1);
  if (lines.length > MAX_LINES || lines.some((line) => line.length > MAX_LINE_LENGTH)) {
    throw unreadable(
      'tooManyLines',
      `A list may have ${MAX_LINES} lines of ${MAX_LINE_LENGTH} characters. Send it in parts.`,
      { lines: MAX_LINES, length: MAX_LINE_LENGTH },
    );
  }
  const delimiter = tableDelimiter(lines);
  lines.forEach((line, index) => {
    const cells = delimiter ? (line.match(CELLS[delimiter]) ?? []) : [line];
    const found = cells.flatMap((cell) => addressesIn(cell, site));
    for (const address of found) file.addresses.push(address);
    if (!found.length && /[^\s,;"]/.test(line)) file.skipped.push({ line: index + 1, text: line.trim().slice(0, 100) });
  });
  return file;
}

async function unpack(bytes: Buffer): Promise<Buffer> {
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes;
  return promisify(gunzip)(bytes, { maxOutputLength: MAX_SITEMAP_BYTES }).catch(({ code }: NodeJS.ErrnoException) => {
    if (code !== 'ERR_BUFFER_TOO_LARGE') throw unreadable('damagedGzip', 'The gzip file is damaged.');
    throw unreadable('unpacksTooLarge', `The file unpacks to more than ${MAX_SITEMAP_BYTES} bytes.`, {
      megabytes: MAX_SITEMAP_BYTES / 2 ** 20,
    });
  });
}

export async function readAddressFile(bytes: Buffer, site: Site): Promise<AddressFile> {
  let text = '';
  for await (const piece of decodeText(Readable.from([await unpack(bytes)]))) text += piece;
  if (text.includes('\0'))
    throw unreadable('notText', 'This is not a text file. Give a sitemap, plain or gzipped, or a list of addresses.');
  return /^\s*<(?!https?:)/i.test(text) ? readXml(text.trim()) : readAddressList(text, site);
}
