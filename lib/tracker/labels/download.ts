import type { TrackerSite } from '@/lib/tracker/settings';
import { onClick } from './clicks';
import type { Tracker } from './label';

declare const SITE: TrackerSite;

const DOWNLOADED =
  /^(pdf|epub|csv|docx?|xlsx?|pptx?|zip|rar|7z|gz|tgz|bz2|xz|exe|msi|dmg|pkg|deb|rpm|apk|iso|mp[34]|wav|mov)$/;

function fileNameOf(link: HTMLAnchorElement): string {
  // Links in SVG have no `pathname`, and that of a `data:` link is the file's content.
  const name = (/^https?:/.test(link.protocol) && link.pathname.split('/').pop()) || '';
  try {
    return decodeURIComponent(name);
  } catch {
    return name;
  }
}

export function download({ api }: Tracker): void {
  onClick('a[href]', (element) => {
    const link = element as HTMLAnchorElement;
    const fileName = fileNameOf(link);
    const extension = /\.(\w{1,8})$/.exec(link.download || fileName)?.[1]?.toLowerCase() || '';
    if (link.hasAttribute('download') || DOWNLOADED.test(extension)) {
      // A file name is part of a path, so it leaves only where paths may.
      api.event('download:' + ((SITE.learnPaths && fileName) || extension || 'file'));
    }
  });
}
