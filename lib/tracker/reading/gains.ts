/** Turns a view's totals into messages that hold only what is new. */
import { FULL_DEPTH, READ_DEPTH, READ_SECONDS, type ReadingMessage } from '@/lib/protocol/reading';

/** Takes the view's seconds and its depth from 0 to 1, and gives nothing if nothing was gained. */
export type NextMessage = (totalSeconds: number, depthShare: number) => ReadingMessage | undefined;

export function createGains(pageHash: number): NextMessage {
  let isFirst = true;
  let isRead = false;
  let sentSeconds = 0;
  let sentDepth = 0;

  return (totalSeconds, depthShare) => {
    // Totals are rounded and not gains, so that the error does not grow with each message.
    const seconds = Math.round(totalSeconds) - sentSeconds;
    // A page that has grown since cannot take back what was sent.
    const depth = Math.max(0, Math.round(depthShare * FULL_DEPTH) - sentDepth);
    sentSeconds += seconds;
    sentDepth += depth;
    const isNowRead = !isRead && totalSeconds >= READ_SECONDS && sentDepth >= READ_DEPTH;
    const message = { pageHash, isFirst, isNowRead, seconds, depth };
    const hasNews = isFirst || isNowRead || seconds > 0 || depth > 0;
    isFirst = false;
    isRead ||= isNowRead;
    return hasNews ? message : undefined;
  };
}
