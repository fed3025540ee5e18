'use client';
import { Check, Copy } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { Button } from './button';

const CONFIRMATION_MS = 2_000;

/** Text to be copied: a snippet, a key or a link. */
export function CodeBlock({ code, label }: { code: string; label?: ReactNode }): ReactNode {
  const t = useTranslations('ui');
  const text = useRef<HTMLElement>(null);
  const [copied, setCopied] = useState(false);

  useEffect(() => {
    if (!copied) return;
    const timer = setTimeout(() => setCopied(false), CONFIRMATION_MS);
    return () => clearTimeout(timer);
  }, [copied]);

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(code);
      setCopied(true);
    } catch {
      // There is no clipboard API on plain HTTP. If the old command fails too, the text is at least selected.
      if (text.current) getSelection()?.selectAllChildren(text.current);
      setCopied(document.execCommand('copy'));
    }
  }

  return (
    <div className="grid min-w-0 gap-1.5">
      {label && <p className="font-medium">{label}</p>}
      <div className="min-w-0 rounded-xl border bg-sunken p-2">
        <Button size="small" onClick={copy} className="float-right ml-2">
          {copied ? <Check className="text-good" /> : <Copy />}
          <span aria-live="polite">{t(copied ? 'copied' : 'copy')}</span>
        </Button>
        <pre className="px-1.5 py-1.5 font-mono text-[13px] leading-5 wrap-anywhere whitespace-pre-wrap">
          <code ref={text}>{code}</code>
        </pre>
      </div>
    </div>
  );
}
