import { useSyncExternalStore } from 'react';

const neverChanges = (): (() => void) => () => {};

/** False until the page's script runs, which takes a while on a slow line. */
export function useIsLive(): boolean {
  return useSyncExternalStore(
    neverChanges,
    () => true,
    () => false,
  );
}
