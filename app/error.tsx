'use client';
import type { ReactNode } from 'react';
import { PageFailure } from '@/components/frame/page-failure';

export default function ErrorPage({ reset }: { reset(): void }): ReactNode {
  return (
    <main className="mx-auto max-w-xl px-3 pt-24">
      <PageFailure reset={reset} />
    </main>
  );
}
