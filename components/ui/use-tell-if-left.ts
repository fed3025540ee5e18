import { useTranslations } from 'next-intl';
import { useEffect, useRef } from 'react';
import type { Failure } from './send-request';
import { useFailureText, type Wording } from './use-failure-text';

/** On a slow line a save can fail after its form has gone, and with it the place for the error. */
export function useTellIfLeft(wording?: Wording): (failure: Failure) => void {
  const t = useTranslations('ui');
  const explain = useFailureText(wording);
  const hasLeft = useRef(false);

  useEffect(() => {
    hasLeft.current = false;
    return () => {
      hasLeft.current = true;
    };
  }, []);

  return (failure) => {
    if (hasLeft.current) alert(t('notSavedAfterLeaving', { reason: explain(failure) }));
  };
}
