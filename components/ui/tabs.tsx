'use client';
import { useId, useState, type KeyboardEvent, type ReactNode } from 'react';
import { segmentClass, SEGMENTS_CLASS } from './segments';

interface TabsProps {
  label: string;
  tabs: { key: string; label: ReactNode; content: ReactNode }[];
}

export function Tabs({ label, tabs }: TabsProps): ReactNode {
  const id = useId();
  const [chosen, setChosen] = useState<string>();
  const selected = Math.max(
    0,
    tabs.findIndex((tab) => tab.key === chosen),
  );

  function move(event: KeyboardEvent): void {
    const targets: Record<string, number> = { ArrowLeft: selected - 1, ArrowRight: selected + 1, Home: 0, End: -1 };
    const target = targets[event.key];
    if (target === undefined) return;
    event.preventDefault();
    const index = (target + tabs.length) % tabs.length;
    setChosen(tabs[index]?.key);
    document.getElementById(`${id}-${index}`)?.focus();
  }

  return (
    <div className="flex min-w-0 flex-col gap-4">
      <div role="tablist" aria-label={label} className={SEGMENTS_CLASS} onKeyDown={move}>
        {tabs.map((tab, index) => (
          <button
            key={tab.key}
            id={`${id}-${index}`}
            type="button"
            role="tab"
            aria-selected={index === selected}
            aria-controls={`${id}-panel`}
            tabIndex={index === selected ? 0 : -1}
            className={segmentClass(index === selected)}
            onClick={() => setChosen(tab.key)}
          >
            {tab.label}
          </button>
        ))}
      </div>
      <div
        key={selected}
        id={`${id}-panel`}
        role="tabpanel"
        aria-labelledby={`${id}-${selected}`}
        className="flex min-w-0 flex-col gap-4"
      >
        {tabs[selected]?.content}
      </div>
    </div>
  );
}
