/**
 * The code tables of a report. A row's index is its code, and codes are stored, so only ever append. The tracker gets
 * just the patterns (see `PATTERNS`), never these names.
 */

export const SOURCE_GROUPS = ['search', 'ai', 'social', 'direct', 'other', 'internal'] as const;
type SourceGroup = (typeof SOURCE_GROUPS)[number];

interface Source {
  name: string;
  group: SourceGroup;
  /**
   * Each matches itself and its subdomains, and the last row that matches wins. A leading `^` leaves out subdomains
   * other than `www`, `m`, `wap` and `image(s)`; a final `*` stands for any country's ending, such as `com`, `de` or `co.jp`.
   * A single word is a value of `utm_source`. An Android app is listed only where its id is not a listed host backwards.
   */
  hosts: string[];
}

export const SOURCES: readonly Source[] = [
  { name: 'Within the site', group: 'internal', hosts: [] },
  { name: 'Other', group: 'other', hosts: [] },
  { name: 'Direct', group: 'direct', hosts: [] },
  { name: 'Google', group: 'search', hosts: ['^google.*', 'android.googlequicksearchbox'] },
  { name: 'Bing', group: 'search', hosts: ['bing.com'] },
  { name: 'Baidu', group: 'search', hosts: ['^baidu.com', 'xueshu.baidu.com', 'com.baidu.searchbox'] },
  { name: 'Sogou', group: 'search', hosts: ['^sogou.com', 'weixin.sogou.com', 'pic.sogou.com'] },
  { name: '360 Search', group: 'search', hosts: ['^so.com'] },
  { name: 'DuckDuckGo', group: 'search', hosts: ['duckduckgo.com'] },
  { name: 'Yandex', group: 'search', hosts: ['^yandex.*', '^ya.ru', 'ru.yandex.searchplugin'] },
  { name: 'Brave', group: 'search', hosts: ['search.brave.com'] },
  { name: 'ChatGPT', group: 'ai', hosts: ['chatgpt.com', 'chat.openai.com'] },
  { name: 'Claude', group: 'ai', hosts: ['claude.ai', 'com.anthropic.claude'] },
  { name: 'Gemini', group: 'ai', hosts: ['gemini.google.com', 'com.google.android.apps.bard'] },
  { name: 'Copilot', group: 'ai', hosts: ['copilot.com', 'copilot.microsoft.com'] },
  { name: 'Perplexity', group: 'ai', hosts: ['perplexity.ai', 'perplexity.com', 'ai.perplexity.app.android'] },
  { name: 'Grok', group: 'ai', hosts: ['grok.com'] },
  { name: 'DeepSeek', group: 'ai', hosts: ['deepseek.com'] },
  { name: 'Doubao', group: 'ai', hosts: ['doubao.com'] },
  { name: 'Kimi', group: 'ai', hosts: ['kimi.com', 'kimi.moonshot.cn'] },
  { name: 'Yuanbao', group: 'ai', hosts: ['yuanbao.tencent.com'] },
  { name: 'Wenxin', group: 'ai', hosts: ['yiyan.baidu.com', 'wenxin.baidu.com'] },
  { name: 'Qwen', group: 'ai', hosts: ['qwen.ai', 'qianwen.com', 'tongyi.com', 'tongyi.aliyun.com'] },
  { name: 'Spark', group: 'ai', hosts: ['xinghuo.xfyun.cn'] },
  {
    name: 'Telegram',
    group: 'social',
    hosts: ['t.me', 'telegram.me', 'telegram.org', 'org.thunderdog.challegram', 'telegram'],
  },
  { name: 'X', group: 'social', hosts: ['x.com', 't.co', 'twitter.com'] },
  { name: 'Reddit', group: 'social', hosts: ['reddit.com'] },
  { name: 'Hacker News', group: 'social', hosts: ['news.ycombinator.com'] },
  { name: 'GitHub', group: 'social', hosts: ['github.com'] },
  { name: 'Facebook', group: 'social', hosts: ['facebook.com', 'fb'] },
  { name: 'YouTube', group: 'social', hosts: ['youtube.com'] },
  { name: 'Zhihu', group: 'social', hosts: ['zhihu.com'] },
  { name: 'Weibo', group: 'social', hosts: ['weibo.com', 'weibo.cn'] },
  { name: 'Bilibili', group: 'social', hosts: ['bilibili.com', 'tv.danmaku.bili'] },
  { name: 'V2EX', group: 'social', hosts: ['v2ex.com'] },
  { name: 'Yahoo', group: 'search', hosts: ['^yahoo.*', 'search.yahoo.*'] },
  { name: 'Ecosia', group: 'search', hosts: ['^ecosia.org', 'com.ecosia.android', 'ecosia'] },
  { name: 'Naver', group: 'search', hosts: ['^naver.com', 'search.naver.com', 'com.nhn.android.search'] },
  { name: 'LinkedIn', group: 'social', hosts: ['linkedin.com', 'lnkd.in'] },
  { name: 'Instagram', group: 'social', hosts: ['instagram.com', 'ig'] },
  { name: 'Bluesky', group: 'social', hosts: ['bsky.app', 'xyz.blueskyweb.app', 'bluesky', 'bsky'] },
  { name: 'WeChat', group: 'social', hosts: ['wechat.com', 'weixin.qq.com', 'wx.qq.com', 'com.tencent.mm', 'weixin'] },
  { name: 'Xiaohongshu', group: 'social', hosts: ['xiaohongshu.com', 'xhslink.com', 'com.xingin.xhs'] },
  { name: 'Product Hunt', group: 'social', hosts: ['producthunt.com'] },
  { name: 'Juejin', group: 'social', hosts: ['juejin.cn', 'juejin.im', 'juejin'] },
  { name: 'CSDN', group: 'social', hosts: ['csdn.net', 'csdn'] },
  { name: 'linux.do', group: 'social', hosts: ['linux.do'] },
];

/** A user agent names the software it imitates too, so the last row with a word in it wins. 16 rows at most. */
interface Software {
  name: string;
  words: string[];
}

export const BROWSERS: readonly Software[] = [
  { name: 'Other', words: [] },
  { name: 'Safari', words: ['Safari'] },
  { name: 'Chrome', words: ['Chrome', 'CriOS'] },
  { name: 'Firefox', words: ['Firefox', 'FxiOS'] },
  { name: 'Edge', words: ['Edg'] },
  { name: 'Opera', words: ['OPR/', 'OPT/', 'OPX/', 'OPiOS', 'Opera'] },
  { name: 'Samsung Internet', words: ['SamsungBrowser'] },
  { name: 'Yandex Browser', words: ['YaBrowser', 'YaSearch', 'YaApp_', 'YandexSearch'] },
  { name: 'UC Browser', words: ['UCBrowser'] },
  { name: 'Huawei Browser', words: ['HuaweiBrowser'] },
  { name: '360', words: ['360SE', '360EE', 'Qihoo', 'QHBrowser'] },
  { name: 'QQ', words: ['QQBrowser', 'QQ/'] },
  { name: 'WeChat', words: ['MicroMessenger'] },
];

export const SYSTEMS: readonly Software[] = [
  { name: 'Other', words: [] },
  { name: 'Windows', words: ['Windows'] },
  { name: 'macOS', words: ['Mac'] },
  { name: 'Linux', words: ['Linux'] },
  { name: 'ChromeOS', words: ['CrOS'] },
  { name: 'Android', words: ['Android'] },
  { name: 'iOS', words: ['iPhone'] },
  { name: 'iPadOS', words: ['iPad'] },
  { name: 'HarmonyOS', words: ['Harmony'] },
];

export const CODE_TABLES = { source: SOURCES, browser: BROWSERS, os: SYSTEMS } as const;

/** The English name of a code. One from a later version reads as "Other". */
export function codeName(table: keyof typeof CODE_TABLES, code: number): string {
  return CODE_TABLES[table][code]?.name ?? 'Other';
}

/** The code with this English name, in any letter case. */
export function codeOf(table: keyof typeof CODE_TABLES, name: string): number | null {
  const code = CODE_TABLES[table].findIndex((row) => row.name.toLowerCase() === name.toLowerCase());
  return code < 0 ? null : code;
}

export function groupOfSource(code: number): SourceGroup {
  return SOURCES[code]?.group ?? 'other';
}
