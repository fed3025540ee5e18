/**
 * How far one view has got. The furthest point is kept in pixels and divided by the latest height, so a page that is
 * short while its content loads does not count as seen to its end.
 */
import { scrollPosition, type ScrollPosition } from './scroll-position';

/** A router may take this long from a click to the change of address, and replace the page before it. */
const CLICK_TO_ROUTE_MS = 5000;

export interface Depth {
  /** Looks at the page, and says whether it has been scrolled since the last look. */
  look(): boolean;
  /** Call it before the page hears of the click. */
  noteClick(): void;
  /** The last look, when the address has changed and the next page may already stand in this one's place. */
  lookAfterRouteChange(): void;
  /** From 0 to 1. */
  share(): number;
}

/** After a route change the last page may stay a while, so its place counts for nothing until it is scrolled down. */
export function createDepth(followsRouteChange: boolean): Depth {
  let last: ScrollPosition = { top: followsRouteChange ? Infinity : 0, bottom: 0, height: 0 };
  let furthest = 0;
  let share = 0;
  let click: { at: number; height: number; share: number } | undefined;

  function take(position: ScrollPosition): void {
    if (!position.height) return;
    // What was folded away may have lain above the furthest point or below it, so the share is kept.
    if (position.height < last.height) furthest *= position.height / last.height;
    if (position.top > last.top) furthest = Math.max(furthest, position.bottom);
    share = Math.min(1, Math.max(furthest, position.bottom) / position.height);
    last = position;
  }

  return {
    look() {
      const { top } = last;
      take(scrollPosition());
      return last.top !== top;
    },
    noteClick() {
      take(scrollPosition());
      click = { at: performance.now(), height: last.height, share };
    },
    lookAfterRouteChange() {
      const position = scrollPosition();
      if (click && click.height !== last.height && performance.now() - click.at < CLICK_TO_ROUTE_MS)
        share = click.share;
      else if (position.height === last.height) take(position);
    },
    share: () => share,
  };
}
