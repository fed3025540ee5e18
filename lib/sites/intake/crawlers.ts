import { isbot } from 'isbot';
import { RecentMap } from '@/lib/http/recent-map';

/** Longer ones are judged by their start, and not remembered. */
const MAX_USER_AGENT_LENGTH = 600;
const REMEMBERED = 4_000;

/** What no person's browser says of itself. Cubot makes phones. */
const CRAWLER_MARK = /spider|crawl|(?<!cu)bot(?:\b|_)|headless|lighthouse|https?:\/\//i;

/**
 * Browsers and apps with people behind them, some of whose user agents isbot takes for crawlers: they hold words such as
 * "Sogou", "News", "Google" or "server", a `.com`, or an app store's name as the download channel.
 */
const PEOPLES_APPS = new RegExp(
  [
    'MicroMessenger|wxwork|QQBrowser| QQ/|qqnews|Weibo|AlipayClient|AliApp|DingTalk|Lark/|ZhihuHybrid|BiliApp',
    'Sogou(?:MobileBrowser|MSE|Search)|MetaSr|QihooBrowser|QHBrowser|360(?:SE|EE|Browser)|mso_app',
    'baiduboxapp|baidubrowser|UCBrowser|Quark/|NewsArticle|NewsApp|SohuNews|sinanews|aweme|BytedanceWebview',
    'musical_ly|xhsdiscover|Kwai/|HuaweiBrowser|MiuiBrowser|HeyTapBrowser|VivoBrowser',
    'FBAN/|FB_IAB|Instagram |Snapchat/|Telegram-Android|Line/\\d|KAKAOTALK|NAVER\\(inapp|YandexSearch|YaApp_',
  ].join('|'),
);

export function isCrawler(userAgent: string): boolean {
  const start = userAgent.slice(0, MAX_USER_AGENT_LENGTH);
  if (!isbot(start)) return false;
  return CRAWLER_MARK.test(start) || !PEOPLES_APPS.test(start);
}

/** `isCrawler` with a short memory, as the patterns cost more than the rest of a report's handling. */
export function createCrawlerCheck(): (userAgent: string) => boolean {
  const verdicts = new RecentMap<boolean>(REMEMBERED);
  return (userAgent) => {
    let verdict = verdicts.get(userAgent);
    if (verdict === undefined) {
      verdict = isCrawler(userAgent);
      if (userAgent.length <= MAX_USER_AGENT_LENGTH) verdicts.set(userAgent, verdict);
    }
    return verdict;
  };
}
