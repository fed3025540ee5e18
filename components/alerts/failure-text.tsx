import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { wordFailure, type Failure } from '@/lib/alerts/failure';

export function FailureText({ failure }: { failure: Failure }): ReactNode {
  const t = useTranslations('alerts.failure');
  return wordFailure(t, failure).map((sentence) => <p key={sentence}>{sentence}</p>);
}
