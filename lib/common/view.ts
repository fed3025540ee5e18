/** Everything a dashboard shows is in its URL, so that Back, reloading and sharing work. */

export type SearchParams = Record<string, string | string[] | undefined>;
export type Params = Record<string, string | undefined>;

export interface View {
  path: string;
  params: Params;
}

/** Keeps each parameter's first value, and drops empty ones. */
export function readView(path: string, searchParams: SearchParams): View {
  const entries = Object.entries(searchParams).map(([name, value]) => [name, [value].flat()[0]]);
  return { path, params: Object.fromEntries(entries.filter(([, value]) => value)) };
}

/** The view's address with some parameters changed. `undefined` removes one. */
export function hrefWith({ path, params }: View, changes: Params = {}): string {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries({ ...params, ...changes })) if (value) query.set(name, value);
  return query.size > 0 ? `${path}?${query}` : path;
}

/** The tab that a parameter names. Without one, or with one that does not exist, the first. */
export function chosenTab<Tab extends string>({ params }: View, param: string, tabs: readonly [Tab, ...Tab[]]): Tab {
  return tabs.find((tab) => tab === params[param]) ?? tabs[0];
}
