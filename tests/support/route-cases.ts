/** Made-up addresses under a hash router, shared by the tests of page identity, the upgrade and the built tracker. */

/** As Telegram writes it into the fragment of a Mini App. */
export function launchData(id: number, name: string) {
  const data = new URLSearchParams({ user: JSON.stringify({ id, first_name: name }), auth_date: '1741608000' });
  return `tgWebAppData=${encodeURIComponent(data.toString())}&tgWebAppVersion=8.0&tgWebAppPlatform=ios`;
}

/** An address whose route ends early, and its page. */
export const CUT_ROUTES: [string, string][] = [
  [`/#/${launchData(7_000_000_001, 'Zebulon')}`, '/'],
  [`/#!/${launchData(7_000_000_002, '小明')}`, '/'],
  [`/app/#/shop/${launchData(7_000_000_003, 'Zebulon')}`, '/app#/shop'],
  [`/#/${encodeURIComponent(launchData(7_000_000_004, 'Zebulon'))}`, '/'],
  ['/#/tgWebAppData=user={"id":7000000005,"first_name":"Zebulon 100%"}', '/'],
  ['/#/tgWebAppData=&tgWebAppVersion=8.0', '/'],
  ['/#/cart&state=s1&code=secret', '/#/cart'],
  ['/#/cart/&state=&code=secret', '/#/cart'],
  ['/#/cart&amp;state=s1&amp;code=secret', '/#/cart'],
  ['/#/cart%26state%3ds1%26code%3Dsecret', '/#/cart'],
  ['/#/cart%3Fcode%3Dsecret', '/#/cart'],
  ['/#/cart/code%253Dsecret', '/#/cart'],
  ['/#/cart/user%5Bid%5D=secret', '/#/cart'],
  ['/#/cart/index.html&code=secret', '/#/cart'],
  ['/#/access_token=secret&token_type=bearer', '/'],
  ['/#/login/next=/people/secret', '/#/login'],
  ['/#/你好&state=secret%', '/#/你好'],
  ['/#/faq/q&a&code=secret', '/#/faq/q&a'],
  ['/#/doc/YWJjZA==&code=secret', '/#/doc/YWJjZA=='],
  ['/#/doc/YWJjZGU=&code=secret', '/#/doc/YWJjZGU='],
  ['/#/manual#one', '/#/manual'],
  ['/#/manual/#two?x=1', '/#/manual'],
  ['/?p=7#/#id_token=secret', '/?p=7'],
];

/** Each is its own page. */
export const WHOLE_PAGES = [
  '/#/faq/q&a',
  '/#/doc/YWJjZA==',
  '/#/doc/YWJjZGU=',
  '/#/doc/YWJjZGU=/edit',
  '/#/doc/YWJjZA==/edit',
  '/#/doc/YWJjZA%3D%3D',
  '/#/tags/c%23',
  '/#/faq/why%3F',
  '/#/heroes;page=2',
  '/#/notes/1 + 1 = 2',
  '/shop/colour=red&size=9',
  '/?id=3&p=7#/guide',
];
