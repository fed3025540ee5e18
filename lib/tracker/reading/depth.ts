/**
 * How far one view has got. The furthest point is kept in pixels and divided by the latest height, so a page that is
 * short while its content loads does not count as seen to its end.
 */
import { scrollPosition, type ScrollPosition } from './scroll-position';

/** A router may take this long from a click to the change of address, and replace the page before it. */
const CLICK_TO_ROUTE_MS = 5000;
/** Without a click, a page that got shorter this soon before the change is taken to have been replaced. */
const SHRINK_TO_ROUTE_MS = 1000;

/** The page as it was just before something happened. */
interface Snapshot {
  at: number;
  height: number;
  share: number;
}

function isWithin(ms: number, snapshot: Snapshot | undefined): snapshot is Snapshot {
  return snapshot !== undefined && performance.now() - snapshot.at < ms;
}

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
  let click: Snapshot | undefined;
  let shrink: Snapshot | undefined;

  function snapshot(): Snapshot {
    return { at: performance.now(), height: last.height, share };
  }

  function take(position: ScrollPosition): void {
    if (!position.height) return;
    if (position.height < last.height) {
      if (!isWithin(SHRINK_TO_ROUTE_MS, shrink)) shrink = snapshot();
      // What was folded away may have lain above the furthest point or below it, so the share is kept.
      furthest *= position.height / last.height;
    }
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
      click = snapshot();
    },
    lookAfterRouteChange() {
      const position = scrollPosition();
      if (isWithin(CLICK_TO_ROUTE_MS, click) && click.height !== last.height) share = click.share;
      else if (isWithin(SHRINK_TO_ROUTE_MS, shrink)) share = Math.min(share, shrink.share);
      else if (position.height === last.height) take(position);
    },
    share: () => share,
  };
}
