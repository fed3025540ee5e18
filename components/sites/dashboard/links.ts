import { formatDay } from '@/lib/common/calendar';
import { hrefWith, type Params } from '@/lib/common/view';
import type { SiteContext } from '@/lib/sites/dashboard/context';
import { NO_FILTER } from '@/lib/sites/dashboard/data';
import type { FilterParam } from '@/lib/sites/queries/filter';

/** The view with this filter in place of any other, or without it if it is already on. */
export function filterLink(
  { view, filter }: SiteContext,
  param: FilterParam,
  value: string,
): { href: string; selected: boolean } {
  const selected = filter?.param === param && filter.value === value;
  return { selected, href: hrefWith(view, { ...NO_FILTER, [param]: selected ? undefined : value }) };
}

/** The same for a section, which opens on the list of its pages. */
export function sectionLink(context: SiteContext, name: string): ReturnType<typeof filterLink> {
  const { view } = context;
  return filterLink({ ...context, view: { ...view, params: { ...view.params, pages: undefined } } }, 'section', name);
}

/** The owner API's query for the same range and filter. */
export function apiParams({ choice: { range }, filter, shareToken }: SiteContext): Params {
  return {
    from: formatDay(range.from),
    to: formatDay(range.to),
    ...(filter && { [filter.param]: filter.value }),
    share: shareToken,
  };
}
