'use client';
import { LoaderCircle } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useCallback, useRef, useState, type ReactNode } from 'react';
import { useFormat } from '@/components/i18n/format';
import { code } from '@/components/i18n/rich-text';
import { ButtonLink } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { CodeBlock } from '@/components/ui/code-block';
import { Notice } from '@/components/ui/notice';
import { fetchJson, usePolling } from '@/components/ui/polling';
import type { BotRefusalReason } from '@/lib/bots/model/refusal';
import type { BotHealth, BotSummary, WrongKeyWarning } from '@/lib/bots/model/shapes';
import { paths } from '@/lib/paths';
import { curlRecipe, type Target } from './recipes';
import { WrongKeyNotice } from './wrong-key-notice';

const POLL_MS = 2_000;
/** Once events arrive, only a wrong key is left to watch for. */
const SLOW_POLL_MS = 10_000;
/** Health is the dearer question, so it is asked on every third round. */
const ROUNDS_PER_HEALTH = 3;

/** A wrong key has a notice of its own, which goes once the right one comes. */
const isListed = (reason: BotRefusalReason): boolean => reason !== 'wrong_key';

interface FirstEventProps {
  target: Target;
  timeZone: string;
  lastEventAt: string | null;
  wrongKey: WrongKeyWarning;
}

/** A line to try, and what has arrived. It keeps asking, and says why events are refused. */
export function FirstEvent({ target, timeZone, ...known }: FirstEventProps): ReactNode {
  const t = useTranslations('bots');
  const format = useFormat();
  const [{ lastEventAt, wrongKey }, setArrival] = useState(known);
  const [refusals, setRefusals] = useState<BotRefusalReason[]>([]);
  const { botId } = target;

  const isArriving = lastEventAt !== null && !wrongKey?.isLikelyTheBot;

  const round = useRef(0);
  const ask = useCallback(async () => {
    const summary = await fetchJson<BotSummary>(paths.api(`/bots/${botId}/summary`));
    if (summary) setArrival(summary);
    if (summary?.lastEventAt || round.current++ % ROUNDS_PER_HEALTH !== 0) return;
    const health = await fetchJson<BotHealth>(paths.api(`/bots/${botId}/health`));
    if (health) setRefusals([...new Set(health.faults.map(({ reason }) => reason))].filter(isListed));
  }, [botId]);
  usePolling(ask, isArriving ? SLOW_POLL_MS : POLL_MS);

  return (
    <Card
      title={t('install.try.title')}
      description={t.rich(target.key ? 'install.try.text' : 'install.try.textWithoutKey', { code })}
    >
      <CodeBlock code={curlRecipe(target)} />
      {isArriving ? (
        <Notice tone="success">
          <div className="flex flex-wrap items-start justify-between gap-x-4 gap-y-2">
            <div>
              <p className="font-medium">{t('install.arrived')}</p>
              {t('install.latest', { time: format.time(lastEventAt, timeZone) })}
            </div>
            <ButtonLink variant="primary" href={paths.bot(botId)} className="self-center">
              {t('install.openDashboard')}
            </ButtonLink>
          </div>
        </Notice>
      ) : (
        <p role="status" className="flex items-center gap-2 text-muted">
          <LoaderCircle className="size-4 shrink-0 animate-spin" />
          {t(lastEventAt ? 'install.waitingForKey' : 'install.waiting')}
        </p>
      )}
      {wrongKey && <WrongKeyNotice wrongKey={wrongKey} timeZone={timeZone} />}
      {!lastEventAt && refusals.length > 0 && (
        <Notice tone="warning" title={t('install.refused')}>
          {refusals.map((reason) => (
            <p key={reason}>{t(`refusals.${reason}`)}</p>
          ))}
        </Notice>
      )}
    </Card>
  );
}
