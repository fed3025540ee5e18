/** Shared by the tests of the server's classifier and of the built tracker. */

/** Referrer, the page's query, source. */
export const SOURCE_CASES: [string, string, string][] = [
  ['https://gemini.google.com/app', '', 'Gemini'],
  ['https://www.google.co.jp/', '', 'Google'],
  ['https://www.google.com.hk/', '', 'Google'],
  ['https://google.de:8443/', '', 'Google'],
  ['android-app://com.google.android.googlequicksearchbox/', '', 'Google'],
  ['android-app://org.telegram.messenger/', '', 'Telegram'],
  ['https://mail.google.com/', '', 'Other'],
  ['https://google.example.com/', '', 'Other'],
  ['https://yiyan.baidu.com/', '', 'Wenxin'],
  ['https://m.baidu.com/', '', 'Baidu'],
  ['https://cn.bing.com/', '', 'Bing'],
  ['https://t.co/abc', '', 'X'],
  ['https://example.org/google.html', '', 'Other'],
  ['https://also.com/', '', 'Other'],
  ['https://www.so.com/', '', '360 Search'],
  ['https://www.notion.so/', '', 'Other'],
  ['https://netflix.com/', '', 'Other'],
  ['https://t.com/', '', 'Other'],
  ['https://chat-openai.com/', '', 'Other'],
  ['https://x.com.example.org/', '', 'Other'],
  ['https://someone.github.io/', '', 'Other'],
  ['', 'utm_source=chatgpt.com', 'ChatGPT'],
  ['', 'utm_source=Perplexity', 'Perplexity'],
  ['', 'utm_source=newsletter', 'Other'],
  ['https://t.me/', 'utm_source=chatgpt.com', 'Telegram'],
  ['https://example.org/', 'utm_source=chatgpt.com', 'ChatGPT'],
  ['', 'q=claude', 'Direct'],
];

const BLINK = 'AppleWebKit/537.36 (KHTML, like Gecko) Chrome/120.0.0.0 Safari/537.36';
const WEBKIT = 'AppleWebKit/605.1.15 (KHTML, like Gecko)';
const WINDOWS = `Mozilla/5.0 (Windows NT 10.0; Win64; x64) ${BLINK}`;
const ANDROID = `Mozilla/5.0 (Linux; Android 14; K) ${BLINK}`;
const IPHONE = `Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) ${WEBKIT}`;
const MAC = `Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) ${WEBKIT} Version/17.5 Safari/605.1.15`;

/** User agent, touch points, browser, system. */
export const SOFTWARE_CASES: [string, number, string, string][] = [
  [`${IPHONE} Version/17.5 Mobile/15E148 Safari/604.1`, 5, 'Safari', 'iOS'],
  [`${IPHONE} CriOS/126.0 Mobile/15E148 Safari/604.1`, 5, 'Chrome', 'iOS'],
  [`${IPHONE} Mobile/15E148 MicroMessenger/8.0.49`, 5, 'WeChat', 'iOS'],
  [`Mozilla/5.0 (iPad; CPU OS 17_5 like Mac OS X) ${WEBKIT} FxiOS/127.0 Safari/605.1.15`, 5, 'Firefox', 'iPadOS'],
  [MAC, 5, 'Safari', 'iPadOS'],
  [MAC, 0, 'Safari', 'macOS'],
  [`${ANDROID} MQQBrowser/6.2 MicroMessenger/8.0.49`, 5, 'WeChat', 'Android'],
  [`${ANDROID} MQQBrowser/14.9`, 5, 'QQ', 'Android'],
  [`${ANDROID} SamsungBrowser/25.0`, 5, 'Samsung Internet', 'Android'],
  [`${WINDOWS} Edg/120.0.0.0`, 10, 'Edge', 'Windows'],
  [`${WINDOWS} OPR/106.0.0.0`, 0, 'Opera', 'Windows'],
  [`${WINDOWS} QIHU 360SE`, 0, '360', 'Windows'],
  [`Mozilla/5.0 (Phone; OpenHarmony 5.0) ${BLINK} ArkWeb/4.1.6.1 HuaweiBrowser/5.0`, 5, 'Huawei Browser', 'HarmonyOS'],
  [`Mozilla/5.0 (Linux; Android 12; HarmonyOS; NOH-AN00) ${BLINK}`, 5, 'Chrome', 'HarmonyOS'],
  [`Mozilla/5.0 (X11; CrOS x86_64 14541.0.0) ${BLINK}`, 0, 'Chrome', 'ChromeOS'],
  ['Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0', 0, 'Firefox', 'Linux'],
  ['Mozilla/5.0 (Nintendo Switch)', 0, 'Other', 'Other'],
];
