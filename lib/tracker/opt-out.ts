/** A visitor's choice not to be counted. */
import type { TrackerFeatures, TrackerSite } from './settings';
import { warn } from './warn';

declare const FEATURES: TrackerFeatures;
declare const SITE: TrackerSite;

const IGNORE_KEY = SITE.keyPrefix + 'ignore';

/** The length of the history when counting was last switched. */
let switchedAtLength: number | undefined;

function asksNotToBeTracked(): boolean {
  const { doNotTrack, globalPrivacyControl } = navigator as Navigator & { globalPrivacyControl?: boolean };
  return doNotTrack === '1' || Boolean(globalPrivacyControl);
}

function hasOptedOut(): boolean {
  try {
    return localStorage.getItem(IGNORE_KEY) === '1';
  } catch {
    // Without storage there is no choice to remember.
    return false;
  }
}

/** Why this browser is not counted, or nothing if it is. */
export function whyIgnored(): string | undefined {
  if (FEATURES.doNotTrack && asksNotToBeTracked()) return 'this browser asks not to be tracked';
  if (hasOptedOut()) return 'this browser is left out by #footfall-ignore';
}

export function isIgnored(): boolean {
  return Boolean(whyIgnored());
}

function dialogText(optsOut: boolean): string {
  if (navigator.language.startsWith('zh')) return `Footfall：已${optsOut ? '停止' : '恢复'}统计此浏览器`;
  return `Footfall: counting ${optsOut ? 'off' : 'on'}`;
}

/** `#footfall-ignore` switches counting off or on. Under a hash router it may follow a route, or have become one. */
export function switchOnFragment(): void {
  const tidiedAddress = location.href.match(/^(.*#\/?)footfall-ignore$/)?.[1];
  if (!tidiedAddress) return;
  try {
    // Left in the address, it would switch back on a reload. A bare `#` would resolve against `<base href>`.
    location.replace(tidiedAddress);
    // A router that is still starting writes back the address that it first read. A person adds to the history.
    if (switchedAtLength === history.length) return;
    switchedAtLength = history.length;
    const optsOut = !hasOptedOut();
    localStorage.setItem(IGNORE_KEY, optsOut ? '1' : '0');
    alert(dialogText(optsOut));
  } catch (error) {
    // Without storage the choice cannot be remembered.
    warn(error);
  }
}
