import { findShare } from '@/lib/accounts/shares';
import { isStoreError } from '@/lib/common/errors';
import type { Runtime } from '@/lib/server/runtime';

/** The origins that may show the page at `url` in a frame: none, but for a share link whose owner has named some. */
export async function frameOriginsOf(runtime: Runtime, url: string): Promise<string[]> {
  const token = /^\/share\/([\w-]{1,100})(\?|$)/.exec(url)?.[1];
  if (!token) return [];
  try {
    return (await findShare(runtime, token))?.frameOrigins ?? [];
  } catch (error) {
    // The page meets the same failure, and says so.
    if (isStoreError(error)) return [];
    throw error;
  }
}
