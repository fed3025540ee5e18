const LEFT_BUTTON = 0;
const MIDDLE_BUTTON = 1;

/** Hears of left and middle clicks within elements that match `selector`, also those that the page stops. */
export function onClick(selector: string, listener: (element: Element) => void): void {
  function handleClick({ button, target }: MouseEvent): void {
    if (button !== LEFT_BUTTON && button !== MIDDLE_BUTTON) return;
    // The target may be the document, which has no `closest`.
    const element = (target as Partial<Element>).closest?.(selector);
    if (element) listener(element);
  }
  addEventListener('click', handleClick, { capture: true });
  addEventListener('auxclick', handleClick, { capture: true });
}
