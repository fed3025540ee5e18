import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { useFormat } from '@/components/i18n/format';
import { code } from '@/components/i18n/rich-text';
import { Notice } from '@/components/ui/notice';
import type { WrongKeyWarning } from '@/lib/bots/model/shapes';

interface WrongKeyNoticeProps {
  wrongKey: NonNullable<WrongKeyWarning>;
  timeZone: string;
}

export function WrongKeyNotice({ wrongKey, timeZone }: WrongKeyNoticeProps): ReactNode {
  const t = useTranslations(`bots.install.${wrongKey.wasReplaced ? 'oldKey' : 'wrongKey'}`);
  const format = useFormat();
  return (
    <Notice tone={wrongKey.isLikelyTheBot ? 'warning' : 'info'} title={t('title')}>
      {t.rich('text', { time: format.time(wrongKey.at, timeZone), code })}
    </Notice>
  );
}
