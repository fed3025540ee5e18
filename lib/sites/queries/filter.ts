import { invalid } from '@/lib/common/errors';
import type { SqlReader } from '@/lib/db/database';
import { CODE_TABLES, codeOf, SOURCE_GROUPS, SOURCES } from '@/lib/protocol/codes';
import { parseHash } from '@/lib/protocol/page';
import { DEVICES, systemCodesOf } from '@/lib/sites/model/devices';
import { typedPage } from '@/lib/sites/model/domains';
import type { Filter, PageFilter, SectionFilter } from '@/lib/sites/model/scope';
import { SECTION_WILDCARD } from '@/lib/sites/model/sections';
import type { Site } from '@/lib/sites/model/site';
import { readListedHash, readSectionPages, withMergedHashes } from '@/lib/sites/store/page-sets';

export const FILTER_PARAMS = ['page', 'section', 'source', 'sourceGroup', 'browser', 'os', 'device'] as const;
export type FilterParam = (typeof FILTER_PARAMS)[number];
type FilterParams = Partial<Record<FilterParam, string>>;

/** PostgreSQL refuses it, and no name holds one. */
const NUL = /\0|%00/g;

/** Any of a merged page's addresses gives the whole page. */
export async function pageFilter(db: SqlReader, site: Site, address: number): Promise<PageFilter> {
  const hash = await readListedHash(db, site.key, address);
  return { kind: 'page', hash, hashes: await withMergedHashes(db, site.key, [hash]) };
}

/** Takes a section as the list of them names it, or as people type one: `/guide/`, `/guide/*` or a whole address. */
async function sectionFilter(db: SqlReader, site: Site, text: string): Promise<SectionFilter> {
  if (text.match(NUL)) throw invalid('section: must not hold a NUL character.');
  const written = text.replace(SECTION_WILDCARD, '/');
  // As written first: a name from the list is decoded already, and decoding twice can change it.
  const asWritten = written.endsWith('/') ? [] : await readSectionPages(db, site.key, written);
  const name = asWritten.length ? written : typedPage(written, { ...site, keepParams: [] });
  const pages = asWritten.length ? asWritten : await readSectionPages(db, site.key, name);
  return { kind: 'section', name, hashes: await withMergedHashes(db, site.key, pages) };
}

/** The section that a search such as `/guide/*` stands for. */
export async function searchedSection(db: SqlReader, site: Site, search: string): Promise<SectionFilter | undefined> {
  const text = search.replace(NUL, '').trim();
  return SECTION_WILDCARD.test(text) ? sectionFilter(db, site, text) : undefined;
}

/** The filter that a URL's parameters name. */
export async function findFilter(db: SqlReader, site: Site, params: FilterParams): Promise<Filter | undefined> {
  const [param, second] = FILTER_PARAMS.filter((name) => params[name]);
  if (!param) return undefined;
  if (second) throw invalid(`Filter by ${param} or by ${second}, not both.`);
  const value = params[param] ?? '';
  if (param === 'section') return sectionFilter(db, site, value);
  if (param === 'page') {
    const hash = parseHash(value);
    if (hash === null) throw invalid('page: must be a page’s hash, 8 hex digits.');
    return pageFilter(db, site, hash);
  }
  if (param === 'sourceGroup') {
    const codes = SOURCES.flatMap(({ group }, code) => (group === value ? [code] : []));
    if (!codes.length) throw invalid(`sourceGroup: must be one of ${SOURCE_GROUPS.join(', ')}.`);
    return { kind: 'source', name: value, codes };
  }
  if (param === 'device') {
    const device = DEVICES.find((name) => name.toLowerCase() === value.toLowerCase());
    if (!device) throw invalid(`device: must be one of ${DEVICES.join(', ')}.`);
    return { kind: 'os', name: device, codes: systemCodesOf(device) };
  }
  const code = codeOf(param, value);
  const names = CODE_TABLES[param].map(({ name }) => name);
  if (code === null) throw invalid(`${param}: must be one of ${names.join(', ')}.`);
  return { kind: param, name: names[code] ?? value, codes: [code] };
}
