import { bareHost } from '@/lib/protocol/match';
import { hashPage, sortParams } from '@/lib/protocol/page';
import { variantName, type TrackerSite } from '@/lib/tracker/settings';
import type { Site, SiteSettings } from '@/lib/sites/model/site';

/** Minified code with blanks such as `$$timeZone`, as scripts/tracker-build.ts makes it. */
export interface ScriptParts {
  variants: Record<string, string>;
  labels: Record<string, string>;
}

/** In ASCII, so that it reads the same whatever encoding the page or a proxy assumes. */
function literal(value: unknown): string {
  return JSON.stringify(value).replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** One site's tracker: the variant with just its features, its labels, and its settings written in. */
export function assembleScript(parts: ScriptParts, site: SiteSettings & Pick<Site, 'id'>): string {
  const labels = [...site.labels, ...(site.labels.includes('event') ? site.autoEvents : [])];
  const variant = variantName({
    counters: site.publicCounts,
    pageNames: site.learnPaths,
    doNotTrack: site.honourDoNotTrack,
    labels: labels.length > 0,
  });
  const settings: TrackerSite = {
    keyPrefix: `footfall:${site.id}:`,
    timeZone: site.timeZone,
    hostHashes: [...new Set([site.domain, ...site.aliases].map(bareHost))].map(hashPage),
    keepParams: sortParams(site.keepParams),
    detailMask: site.sendDetail ? 255 : 0,
    learnPaths: site.learnPaths,
  };
  return (parts.variants[variant] as string)
    .replace('$$labels', () => `[${[...new Set(labels)].map((name) => parts.labels[name]).join()}]`)
    .replace(/\$\$(\w+)/g, (_blank, name: keyof TrackerSite) => literal(settings[name]));
}
