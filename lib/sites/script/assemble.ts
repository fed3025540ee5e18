import { pathsUnder } from '@/lib/paths';
import { bareHost } from '@/lib/protocol/match';
import { hashPage, sortParams } from '@/lib/protocol/page';
import { variantName, type TrackerSite } from '@/lib/tracker/settings';
import type { Site, SiteSettings } from '@/lib/sites/model/site';
import { TRACKER_PARTS } from './tracker-parts';

/** Minified code, as scripts/tracker-build.ts makes it. */
export interface ScriptParts {
  /** Whole scripts by `variantName`, with blanks such as `$$timeZone` and `$$parts`. */
  variants: Record<string, string>;
  /** A function expression for each of `TRACKER_PARTS`. */
  parts: Record<string, string>;
}

/** In ASCII and without `<`, so that it reads the same in any encoding, and when a plugin puts it inside a page. */
function literal(value: unknown): string {
  return JSON.stringify(value).replace(/[^ -~]|</g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** Each part that the site has on, as the code of a pair: its function and its own settings. */
function partsOf(built: ScriptParts, site: SiteSettings): string[] {
  return Object.entries(TRACKER_PARTS)
    .filter(([, part]) => part.isOn(site))
    .map(([name, part]) => `[${built.parts[name]},${literal(part.settings?.(site) ?? {})}]`);
}

/** One site's tracker: the variant with just its features, its parts, and its settings written in. */
export function assembleScript(built: ScriptParts, site: SiteSettings & Pick<Site, 'id'>, baseUrl: string): string {
  const parts = partsOf(built, site);
  const variant = variantName({
    counters: site.publicCounts,
    pageNames: site.learnPaths,
    doNotTrack: site.honourDoNotTrack,
    parts: parts.length > 0,
  });
  const settings: TrackerSite = {
    keyPrefix: `footfall:${site.id}:`,
    routesUrl: pathsUnder(baseUrl).embed(site.id),
    timeZone: site.timeZone,
    hostHashes: [...new Set([site.domain, ...site.aliases].map(bareHost))].map(hashPage),
    keepParams: sortParams(site.keepParams),
    sendDetail: site.sendDetail,
    learnPaths: site.learnPaths,
    remembersArrival: site.arrivalDays > 0,
  };
  // In one pass, so that a setting which looks like a blank stays as it is.
  return (built.variants[variant] as string).replace(/\$\$(\w+)/g, (_blank, name: keyof TrackerSite | 'parts') =>
    name === 'parts' ? `[${parts.join(',')}]` : literal(settings[name]),
  );
}
