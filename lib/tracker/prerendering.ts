/** Whether the browser is loading this page ahead of time, and the visitor has not opened it yet. */
export function isPrerendering(): boolean {
  return Boolean((document as { prerendering?: boolean }).prerendering);
}
