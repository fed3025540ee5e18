/** Which stretch of the page is on screen, whether the window scrolls or an element of an app does. */

/** In CSS pixels, from the top of the page. */
export interface ScrollPosition {
  top: number;
  bottom: number;
  height: number;
}

/** An app's window may scroll by a margin or a header. By more than this share of the screen, it is the page. */
const WINDOW_SLACK = 0.25;
/** An element that shows less of the screen's height than this is a widget, and not the page. */
const MIN_SCREEN_SHARE = 0.5;

function offScreen({ top, bottom, height }: ScrollPosition): number {
  return height - (bottom - top);
}

function scrolls(element: Element): boolean {
  const isTall = element.clientHeight >= innerHeight * MIN_SCREEN_SHARE;
  return isTall && /auto|scroll/.test(getComputedStyle(element).overflowY);
}

export function scrollPosition(): ScrollPosition {
  // A dialog that locks scrolling takes the body out of the root's height.
  const height = Math.max(document.documentElement.scrollHeight, document.body?.scrollHeight ?? 0);
  let position: ScrollPosition = { top: scrollY, bottom: scrollY + innerHeight, height };
  const windowRange = document.scrollingElement ? document.scrollingElement.scrollHeight - innerHeight : 0;
  if (windowRange > innerHeight * WINDOW_SLACK) return position;

  let longestRange = Math.max(0, windowRange);
  // The middle of the screen is on the content, not on a sidebar. Elements under an overlay are listed too.
  for (const element of document.elementsFromPoint(innerWidth / 2, innerHeight / 2)) {
    const { scrollTop, clientHeight, scrollHeight } = element;
    const inner = { top: scrollTop, bottom: scrollTop + clientHeight, height: scrollHeight };
    if (offScreen(inner) <= longestRange || !scrolls(element)) continue;
    position = inner;
    longestRange = offScreen(inner);
  }
  return position;
}
