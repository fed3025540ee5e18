import { scriptUrl } from '@/lib/tracker/script-address';
import { deliver } from './deliver';
import { findLaunchData } from './launch-data';
import { readStored, store } from './storage';

/** By the script's address, as one origin may host the apps of several bots. */
const DATA_KEY = `footfall-app:data:${scriptUrl}`;
const COUNTED_KEY = `footfall-app:counted:${scriptUrl}`;

let current = '';

async function countLaunch(initData: string): Promise<void> {
  store(DATA_KEY, initData);
  if (readStored(COUNTED_KEY) === initData) return;
  if (await deliver({ initData, launch: true })) store(COUNTED_KEY, initData);
}

/** Counts a launch that this page has not seen. Returns the data of the present one, which is empty outside Telegram. */
export function followLaunch(): string {
  const found = findLaunchData(current, readStored(DATA_KEY));
  if (found !== current) {
    current = found;
    void countLaunch(found);
  }
  return current;
}
