import { expect, test } from 'vitest';
import { isCrawler } from '@/lib/sites/intake/crawlers';

/** The user agents are written for this test, after each product's form. */
const WINDOWS =
  'Mozilla/5.0 (Windows NT 10.0; WOW64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/122.0.0.0 Safari/537.36';
const ANDROID =
  'Mozilla/5.0 (Linux; Android 13; V2219A Build/TP1A.220624.014; wv) AppleWebKit/537.36 (KHTML, like Gecko) Version/4.0 Chrome/116.0.0.0 Mobile Safari/537.36';
const IPHONE =
  'Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Mobile/15E148';

test.each([
  ['Chrome', WINDOWS],
  ['an Android web view', ANDROID],
  ['an iOS web view', IPHONE],
  ['a Cubot phone', ANDROID.replace('V2219A', 'CUBOT KingKong 9')],
  [
    'WeChat',
    `${ANDROID} XWEB/1160117 MMWEBSDK/20240301 MicroMessenger/8.0.49.2600(0x28003133) WeChat/arm64 Weixin NetType/WIFI`,
  ],
  [
    'WeChat on Windows',
    `${WINDOWS} NetType/WIFI MicroMessenger/7.0.20.1781(0x6700143B) WindowsWechat(0x63090a13) XWEB/9129 Flue`,
  ],
  [
    'QQ',
    `${IPHONE} QQ/9.0.65.605 V1_IPH_SQ_9.0.65_1_APP_A Pixel/1170 MiniAppEnable SimpleUISwitch/0 Core/WKWebView NetType/4G`,
  ],
  ['QQ Browser', `${WINDOWS} Core/1.116.438.400 QQBrowser/13.0.6071.400`],
  ['360', `${WINDOWS} QIHU 360SE`],
  ['360 Search’s app', `${ANDROID} mso_app(5.2.4) QihooBrowser/4.0.10`],
  ['Sogou', `${WINDOWS} SE 2.X MetaSr 1.0`],
  ['Sogou on a phone', `${ANDROID} AWP/2.0 SogouMSE,SogouMobileBrowser/5.30.8`],
  ['Sogou’s search app', `${ANDROID} SogouSearch Android1.0 version3.0 AppVersion/7900`],
  ['Baidu’s app', `${ANDROID} T7/13.57 SP-engine/2.94.0 baiduboxapp/13.57.0.10 (Baidu; P1 13) NABar/1.0`],
  ['UC', `${ANDROID} UCBrowser/16.5.1.1302`],
  ['Toutiao', `${ANDROID} JsSdk/2 NewsArticle/9.7.5 NetType/wifi`],
  ['Tencent News', `${IPHONE} qqnews/7.4.20`],
  ['Weibo', `${IPHONE} Weibo (iPhone14,5__weibo__14.5.2__iphone__os17.5)`],
  ['Zhihu', `ZhihuHybrid com.zhihu.android/Futureve/10.8.0 ${ANDROID}`],
  ['Douyin', `${ANDROID} aweme_300100 JsSdk/1.0 NetType/WIFI Channel/googleplay BytedanceWebview/d8a21c6`],
  ['DingTalk', `${IPHONE} AliApp(DingTalk/7.5.30) com.laiwang.DingTalk/36821 Channel/201200 language/zh-Hans-CN`],
  ['Facebook', `${IPHONE} [FBAN/FBIOS;FBAV/466.0.0.34.107;FBDV/iPhone14,5;FBCR/Google Fi]`],
  ['Instagram', `${ANDROID} Instagram 334.0.0.42.95 Android (34/14; 420dpi; 1080x2205; Google/google; Pixel 7; en_US)`],
  ['Telegram', `${ANDROID} Telegram-Android/10.13.2 (Google Pixel 7; Android 14; SDK 34; HIGH)`],
  ['Google’s app', `${IPHONE} GSA/321.0.640000000 Safari/604.1`],
  ['a browser that sends no user agent', ''],
])('%s is a person', (_name, userAgent) => {
  expect(isCrawler(userAgent)).toBe(false);
});

test.each([
  ['Googlebot', `${ANDROID} (compatible; Googlebot/2.1; +http://www.google.com/bot.html)`],
  ['Baiduspider', `${IPHONE} baiduboxapp/13.0 (compatible; Baiduspider-render/2.0)`],
  ['Bytespider', `${ANDROID} (compatible; Bytespider; spider-feedback@bytedance.com)`],
  ['GPTBot', 'Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; GPTBot/1.2; +https://openai.com/gptbot)'],
  ['HeadlessChrome', WINDOWS.replace('Chrome', 'HeadlessChrome')],
  ['Sogou’s spider', 'Sogou web spider/4.0(+http://www.sogou.com/docs/help/webmasters.htm#07)'],
  ['360’s spider', `${WINDOWS} QIHU 360SE; 360Spider`],
  ['Lighthouse', `${ANDROID} Chrome-Lighthouse`],
  ['curl', 'curl/8.5.0'],
])('%s is a crawler', (_name, userAgent) => {
  expect(isCrawler(userAgent)).toBe(true);
});
