import { pathsUnder } from '@/lib/paths';
import { bareHost } from '@/lib/protocol/match';
import { hashPage, sortParams } from '@/lib/protocol/page';
import { variantName, type TrackerSite } from '@/lib/tracker/settings';
import type { Site, SiteSettings } from '@/lib/sites/model/site';

/** Minified code, as scripts/tracker-build.ts makes it. */
export interface ScriptParts {
  /** Whole scripts by `variantName`, with blanks such as `$$timeZone` and `$$labels`. */
  variants: Record<string, string>;
  /** A function expression for each label and automatic event. */
  labels: Record<string, string>;
}

/** In ASCII and without `<`, so that it reads the same in any encoding, and when a plugin puts it inside a page. */
function literal(value: unknown): string {
  return JSON.stringify(value).replace(/[^ -~]|</g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** One site's tracker: the variant with just its features, its labels, and its settings written in. */
export function assembleScript(parts: ScriptParts, site: SiteSettings & Pick<Site, 'id'>, baseUrl: string): string {
  const labels = [...site.labels, ...(site.labels.includes('event') ? site.autoEvents : [])];
  const variant = variantName({
    counters: site.publicCounts,
    pageNames: site.learnPaths,
    doNotTrack: site.honourDoNotTrack,
    labels: labels.length > 0,
  });
  const settings: TrackerSite = {
    keyPrefix: `footfall:${site.id}:`,
    routesUrl: pathsUnder(baseUrl).embed(site.id),
    timeZone: site.timeZone,
    hostHashes: [...new Set([site.domain, ...site.aliases].map(bareHost))].map(hashPage),
    keepParams: sortParams(site.keepParams),
    sendDetail: site.sendDetail,
    learnPaths: site.learnPaths,
  };
  const labelFunctions = [...new Set(labels)].map((name) => parts.labels[name]);
  // In one pass, so that a setting which looks like a blank stays as it is.
  return (parts.variants[variant] as string).replace(/\$\$(\w+)/g, (_blank, name: keyof TrackerSite | 'labels') =>
    name === 'labels' ? `[${labelFunctions.join(',')}]` : literal(settings[name]),
  );
}
