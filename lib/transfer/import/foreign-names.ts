/** Other counters' names for sources, browsers and systems, as Footfall's codes. */
import { classifyBrowser, classifySource, classifySystem } from '@/lib/protocol/classify';
import { codeOf } from '@/lib/protocol/codes';
import { bareHost, DIRECT, namesCovering, OTHER_SOURCE, WITHIN_SITE } from '@/lib/protocol/match';

type Aliases = readonly (readonly [RegExp, string])[];

const BROWSER_ALIASES: Aliases = [
  [/edge/, 'Edge'],
  [/^(mobile )?safari|^ios/, 'Safari'],
  [/^(google |mobile )?chrom|^crios/, 'Chrome'],
  [/firefox|^fxios/, 'Firefox'],
  [/^opera/, 'Opera'],
  [/^samsung/, 'Samsung Internet'],
  [/^yandex|^ya(search)?browser|^yaapp/, 'Yandex Browser'],
  [/^uc/, 'UC Browser'],
  [/^huawei/, 'Huawei Browser'],
  [/^360/, '360'],
  [/^qq/, 'QQ'],
  [/^wechat|^micromessenger/, 'WeChat'],
];

const SYSTEM_ALIASES: Aliases = [
  [/^windows/, 'Windows'],
  [/^mac|^os x/, 'macOS'],
  [/^chrom(e|ium) ?os/, 'ChromeOS'],
  [/^android/, 'Android'],
  [/^ipados/, 'iPadOS'],
  [/^ios/, 'iOS'],
  [/harmony/, 'HarmonyOS'],
  [/linux|^(ubuntu|debian|fedora|mint|arch)/, 'Linux'],
];

const SOURCE_ALIASES: Record<string, string> = {
  twitter: 'X',
  'x (twitter)': 'X',
  'google gemini': 'Gemini',
  'microsoft copilot': 'Copilot',
  'yahoo!': 'Yahoo',
  'yahoo! japan': 'Yahoo',
  'yahoo! images': 'Yahoo',
  微信: 'WeChat',
  小红书: 'Xiaohongshu',
  rednote: 'Xiaohongshu',
  掘金: 'Juejin',
  'linux do': 'linux.do',
  'direct / none': 'Direct',
  '(direct)': 'Direct',
};

function softwareCode(table: 'browser' | 'os', aliases: Aliases, name: string): number {
  const lower = name.toLowerCase();
  return codeOf(table, aliases.find(([pattern]) => pattern.test(lower))?.[1] ?? name) ?? 0;
}

/** `name` may carry a version, or be a whole user agent. */
export function browserCode(name: string): number {
  return name.startsWith('Mozilla/') ? classifyBrowser(name) : softwareCode('browser', BROWSER_ALIASES, name);
}

export function systemCode(name: string): number {
  return name.startsWith('Mozilla/') ? classifySystem(name) : softwareCode('os', SYSTEM_ALIASES, name);
}

/** The host of an address that may lack its scheme; empty for anything else, such as `Hacker News`. */
function hostOf(address: string): string {
  return bareHost(
    /^(?:[a-z-]+:\/\/)?([\w-]+(?:\.[\w-]+)+|localhost)(?=[/:?#]|$)/i.exec(address)?.[1]?.toLowerCase() ?? '',
  );
}

/** `referrer` and `label` (the other counter's name for the source, or a campaign's) may each be an address or a name. */
export function sourceCode(referrer: string, label: string, ownHosts: readonly string[]): number {
  const codes = [referrer, label].filter(Boolean).map((text) => {
    const host = hostOf(text);
    if (host) return namesCovering(host).some((name) => ownHosts.includes(name)) ? WITHIN_SITE : classifySource(host);
    const lower = text.toLowerCase();
    const name = Object.hasOwn(SOURCE_ALIASES, lower) ? SOURCE_ALIASES[lower] : text;
    return codeOf('source', name ?? text) ?? classifySource('', text);
  });
  return codes.find((code) => code !== OTHER_SOURCE && code !== DIRECT) ?? codes[0] ?? DIRECT;
}
