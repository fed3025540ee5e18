'use client';
import { useEffect, useId, useRef, type ReactNode } from 'react';
import { classes } from './classes';

interface PopoverProps {
  /** The content of the button that opens it. */
  trigger: ReactNode;
  triggerClassName?: string;
  /** The button's name, where its content is not one. */
  label?: string;
  className?: string;
  children: ReactNode;
}

const GAP = 8;

/**
 * A native popover under its button: the browser handles Escape, outside clicks and focus. It closes when a link,
 * a form or anything marked `data-closes` in it is used.
 */
export function Popover({ trigger, triggerClassName, label, className, children }: PopoverProps): ReactNode {
  const id = useId();
  const button = useRef<HTMLButtonElement>(null);
  const box = useRef<HTMLDivElement>(null);

  useEffect(() => {
    const element = box.current;
    if (!element) return;
    const place = (): void => {
      const anchor = button.current?.getBoundingClientRect();
      if (!anchor) return;
      const room = document.documentElement.clientWidth - element.offsetWidth - GAP;
      const left = anchor.left <= room ? anchor.left : Math.min(room, anchor.right - element.offsetWidth);
      element.style.left = `${scrollX + Math.max(GAP, left)}px`;
      element.style.top = `${scrollY + anchor.bottom + GAP}px`;
    };
    // It has no width until it is open, and a frame callback still runs before it is first painted.
    const placeSoon = (): void => void requestAnimationFrame(place);
    element.addEventListener('beforetoggle', placeSoon);
    return () => element.removeEventListener('beforetoggle', placeSoon);
  }, []);

  return (
    <>
      <button
        ref={button}
        type="button"
        popoverTarget={id}
        aria-label={label}
        title={label}
        className={triggerClassName}
      >
        {trigger}
      </button>
      <div
        ref={box}
        id={id}
        popover="auto"
        onSubmit={() => box.current?.hidePopover()}
        onClick={({ target }) => {
          if (target instanceof Element && target.closest('a, [data-closes]')) box.current?.hidePopover();
        }}
        className={classes(
          'absolute inset-auto max-w-[calc(100vw-1rem)] rounded-xl border bg-surface text-left text-sm font-normal tracking-normal whitespace-normal text-ink shadow-raised',
          className,
        )}
      >
        {children}
      </div>
    </>
  );
}
