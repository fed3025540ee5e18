/** Hears of left and middle clicks within elements that match `selector`, also those that the page stops. */
export function onClick(selector: string, listener: (element: Element) => void): void {
  for (const type of ['click', 'auxclick'] as const) {
    addEventListener(
      type,
      (click) => {
        const element = click.button < 2 && (click.target as Partial<Element>).closest?.(selector);
        if (element) listener(element);
      },
      true,
    );
  }
}
