/** A section is the pages under one path, by whole segments. */

/** What `/guide/*` ends in. */
export const SECTION_WILDCARD = /\/\*$/;

/** On a site that routes by fragment, every page is `/#/…`, and the route's first segment tells them apart. */
const FIRST_SEGMENT = /^(\/#)?\/+[^/?#]*/;

/** The section of a page's first segment. That of the home page, whatever its query, is `/`. */
export function sectionOf(page: string): string {
  return FIRST_SEGMENT.exec(page)?.[0] ?? '/';
}

/** `/` holds only what no other section does, as it would otherwise be the whole site. */
export function isInSection(page: string, section: string): boolean {
  if (section === '/') return sectionOf(page) === '/';
  return page.startsWith(section) && /^([/?#]|$)/.test(page.slice(section.length));
}
