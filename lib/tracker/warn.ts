/** Tells the site's owner why something was not counted. The page itself must never see an error. */
export function warn(reason: unknown): void {
  console.warn(`Footfall: ${reason}`);
}
