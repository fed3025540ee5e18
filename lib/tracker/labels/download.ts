import { onClick } from './clicks';
import type { Tracker } from '@/lib/tracker/part';

const DOWNLOAD_EXTENSIONS =
  /^(pdf|epub|csv|docx?|xlsx?|pptx?|zip|rar|7z|gz|tgz|bz2|xz|exe|msi|dmg|pkg|deb|rpm|apk|iso|mp[34]|wav|mov)$/;

function fileNameOf(link: HTMLAnchorElement): string {
  // Links in SVG have no `pathname`, and that of a `data:` link is the file's content. Neither has a host.
  if (!link.host) return '';
  const name = link.pathname.split('/').pop() ?? '';
  try {
    return decodeURIComponent(name);
  } catch {
    return name;
  }
}

export function download({ api, learnPaths }: Tracker): void {
  onClick('a[href]', (element) => {
    const link = element as HTMLAnchorElement;
    const fileName = fileNameOf(link);
    const extension = /\.(\w{1,8})$/.exec(link.download || fileName)?.[1]?.toLowerCase() ?? '';
    if (!link.hasAttribute('download') && !DOWNLOAD_EXTENSIONS.test(extension)) return;
    // A file name is part of a path, so it leaves only where paths may.
    const name = learnPaths && fileName ? fileName : extension;
    api.event(`download:${name || 'file'}`);
  });
}
