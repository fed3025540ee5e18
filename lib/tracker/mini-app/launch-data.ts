/** Finds the data that Telegram opened the app with. It is in the address at first, and a router soon takes it out. */
import { readStored } from './storage';

const PARAMETER = 'tgWebAppData';
/** Where telegram-web-app.js and @tma.js keep the launch's parameters for later pages. */
const OFFICIAL_KEY = '__telegram__initParams';
const TMA_JS_KEY = 'tapps/launchParams';

/** Telegram adds its parameters to whatever fragment the app's address has, after `#`, `?` or `&`. @tma.js quotes them. */
function dataIn(address = ''): string | null {
  return new URLSearchParams(address.replace(/[#?"]/g, '&')).get(PARAMETER);
}

/** With `hash`, the data would sign its holder in to the app's own back end. */
function withoutHash(initData: string): URLSearchParams {
  const fields = new URLSearchParams(initData);
  fields.delete('hash');
  return fields;
}

function officialCopy(): string | undefined {
  try {
    return JSON.parse(readStored(OFFICIAL_KEY))[PARAMETER];
  } catch {
    return undefined;
  }
}

/** The newest launch data, as stored copies can be of an earlier launch. Empty where there is none. */
export function findLaunchData(...known: string[]): string {
  const found = [
    dataIn(location.href),
    dataIn(performance.getEntriesByType('navigation')[0]?.name),
    (window as { Telegram?: { WebApp?: { initData?: string } } }).Telegram?.WebApp?.initData,
    officialCopy(),
    dataIn(readStored(TMA_JS_KEY)),
    ...known,
  ];
  const dateOf = (fields: URLSearchParams): number => Number(fields.get('auth_date')) || 0;
  const [newest] = found
    .flatMap((initData) => (initData ? [withoutHash(initData)] : []))
    .sort((first, second) => dateOf(second) - dateOf(first));
  // In one order and one encoding, so that the same launch is the same text wherever it was found.
  newest?.sort();
  return newest?.toString() ?? '';
}

export function isOpenedByTelegram(): boolean {
  return location.href.includes('tgWebAppPlatform=');
}
