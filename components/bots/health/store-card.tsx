import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { useFormat } from '@/components/i18n/format';
import { code } from '@/components/i18n/rich-text';
import { Badge } from '@/components/ui/badge';
import { Card } from '@/components/ui/card';
import { Figures, type Figure } from '@/components/ui/figures';
import { Notice } from '@/components/ui/notice';
import type { Bot } from '@/lib/bots/model/bot';
import type { BotHealth } from '@/lib/bots/model/shapes';
import { RepairKeys } from './repair-keys';

export function StoreCard({ bot, health }: { bot: Bot; health: BotHealth }): ReactNode {
  const t = useTranslations('bots.health');
  const format = useFormat();
  const { store, warnings, redis, usage, savedAt } = health;
  const isEmbedded = store === 'embedded';
  const forbidsInfo = !isEmbedded && !redis && !warnings.includes('unreachable');
  const problems = warnings.length + (usage?.keysWithoutTtl ? 1 : 0);

  const figures: Figure[] = [];
  if (usage) {
    figures.push(
      { label: t(isEmbedded ? 'records' : 'botKeys'), value: format.count(usage.keys) },
      { label: t(isEmbedded ? 'size' : 'botMemory'), value: format.bytes(usage.bytes) },
    );
    if (!isEmbedded) figures.push({ label: t('withoutTtl'), value: format.count(usage.keysWithoutTtl) });
  }
  if (redis) {
    const limit = redis.maxBytes ? t('limit', { limit: format.bytes(redis.maxBytes) }) : t('noLimit');
    figures.push(
      { label: t('memory'), value: format.bytes(redis.usedBytes), note: limit },
      { label: t('keys'), value: format.count(redis.keys), note: t('evicted', { count: redis.evictedKeys }) },
      { label: t('policy'), value: redis.evictionPolicy },
      { label: t('persistence'), value: t(redis.appendOnly ? 'appendOnly' : 'noAppendOnly') },
      { label: t('version'), value: redis.version, note: store === 'cluster' && t('nodes', { count: redis.nodes }) },
    );
  }

  return (
    <Card
      title={t('store')}
      description={t.rich(`stores.${store}`, { code })}
      actions={
        forbidsInfo && !problems ? (
          <Badge>{t('notChecked')}</Badge>
        ) : (
          <Badge tone={problems ? 'warning' : 'success'}>{t('problems', { count: problems })}</Badge>
        )
      }
    >
      {warnings.map((warning) => (
        <Notice key={warning} tone={warning === 'unreachable' ? 'error' : 'warning'}>
          {t.rich(`warnings.${warning}`, { code })}
        </Notice>
      ))}
      <Notice>{forbidsInfo && t.rich('forbidsInfo', { code })}</Notice>
      <RepairKeys botId={bot.id} keysWithoutTtl={usage?.keysWithoutTtl ?? 0} />
      {figures.length > 0 && <Figures figures={figures} />}
      {!isEmbedded && (
        <p className="text-muted">
          {savedAt ? t('savedAt', { time: format.time(savedAt, bot.timeZone) }) : t('notSaved')}
        </p>
      )}
    </Card>
  );
}
