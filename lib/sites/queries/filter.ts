import { invalid } from '@/lib/common/errors';
import { CODE_TABLES, codeOf, SOURCE_GROUPS, SOURCES } from '@/lib/protocol/codes';
import { parseHash } from '@/lib/protocol/page';
import type { Filter } from '@/lib/sites/model/scope';

export const FILTER_PARAMS = ['page', 'source', 'sourceGroup', 'browser', 'os'] as const;
export type FilterParam = (typeof FILTER_PARAMS)[number];

/** The filter that a URL's parameters name. */
export function readFilter(params: Partial<Record<FilterParam, string>>): Filter | undefined {
  const [param, second] = FILTER_PARAMS.filter((name) => params[name]);
  if (!param) return undefined;
  if (second) throw invalid(`Filter by ${param} or by ${second}, not both.`);
  const value = params[param] ?? '';
  if (param === 'page') {
    const hash = parseHash(value);
    if (hash === null) throw invalid('page: must be a page’s hash, 8 hex digits.');
    return { kind: 'page', hash };
  }
  if (param === 'sourceGroup') {
    const codes = SOURCES.flatMap(({ group }, code) => (group === value ? [code] : []));
    if (!codes.length) throw invalid(`sourceGroup: must be one of ${SOURCE_GROUPS.join(', ')}.`);
    return { kind: 'source', name: value, codes };
  }
  const code = codeOf(param, value);
  const names = CODE_TABLES[param].map(({ name }) => name);
  if (code === null) throw invalid(`${param}: must be one of ${names.join(', ')}.`);
  return { kind: param, name: names[code] ?? value, codes: [code] };
}
