export interface Routable {
  method: string;
  /** Such as `/s/{siteId}/badge/{count}.svg`. */
  path: string;
}

export interface RouteMatch<Route> {
  route: Route;
  params: Record<string, string>;
}

export interface Router<Route> {
  match(method: string, pathname: string): RouteMatch<Route> | undefined;
  /** The methods that have a route at this path. */
  methodsAt(pathname: string): string[];
}

/** Parameters are left undecoded: every id is plain ASCII, so anything else simply finds nothing. */
export function createRouter<Route extends Routable>(routes: readonly Route[]): Router<Route> {
  const patterns = routes.map((route) => ({
    route,
    pattern: new RegExp(`^${route.path.replaceAll('.', '\\.').replace(/\{(\w+)\}/g, '(?<$1>[^/]{1,200})')}$`),
  }));
  return {
    match(method, pathname) {
      for (const { route, pattern } of patterns) {
        const found = route.method === (method === 'HEAD' ? 'GET' : method) && pattern.exec(pathname);
        if (found) return { route, params: found.groups ?? {} };
      }
      return undefined;
    },
    methodsAt: (pathname) => patterns.filter(({ pattern }) => pattern.test(pathname)).map(({ route }) => route.method),
  };
}
