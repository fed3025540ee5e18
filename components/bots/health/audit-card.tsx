'use client';
import { useTranslations } from 'next-intl';
import { useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import { useFormat } from '@/components/i18n/format';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { SelectField } from '@/components/ui/fields';
import { Figures } from '@/components/ui/figures';
import { Form } from '@/components/ui/form';
import { Notice } from '@/components/ui/notice';
import { useApi } from '@/components/ui/use-api';
import type { BotAudit } from '@/lib/bots/model/shapes';

const HOURS = [1, 6, 24, 72, 168];
const SAMPLES = [1, 4, 16, 64, 256, 1_024];

function AuditResult({ result }: { result: NonNullable<BotAudit['result']> }): ReactNode {
  const t = useTranslations('bots.audit');
  const format = useFormat();
  const { exact, estimate, allowedGap, withinTheory, isFull } = result;
  return (
    <>
      <Figures
        figures={[
          { label: t('exact'), value: format.count(exact), note: t('oneIn', { count: result.oneIn }) },
          { label: t('estimate'), value: `≈ ${format.count(estimate)}` },
          { label: t('gap'), value: format.count(Math.abs(estimate - exact)) },
          { label: t('allowed'), value: format.count(allowedGap), note: t('allowedNote') },
        ]}
      />
      {exact === 0 ? (
        <Notice>{t('empty')}</Notice>
      ) : (
        <Notice tone={withinTheory ? 'success' : 'warning'}>{t(withinTheory ? 'within' : 'beyond')}</Notice>
      )}
      <Notice>{isFull && t('full')}</Notice>
    </>
  );
}

export function AuditCard({ botId, timeZone, audit }: { botId: string; timeZone: string; audit: BotAudit }): ReactNode {
  const t = useTranslations('bots.audit');
  const format = useFormat();
  const router = useRouter();
  const api = useApi();
  const { state, result } = audit;
  const path = `/bots/${botId}/audit`;

  async function start(form: FormData): Promise<void> {
    await api.call('PUT', path, { hours: Number(form.get('hours')), oneIn: Number(form.get('oneIn')) });
  }

  return (
    <Card
      title={t('title')}
      description={t('text')}
      actions={<Badge tone={state === 'running' ? 'accent' : 'neutral'}>{t(`states.${state}`)}</Badge>}
    >
      <Notice tone="warning">
        {result?.restartedAt && t('restarted', { time: format.time(result.restartedAt, timeZone) })}
      </Notice>
      {result && <AuditResult result={result} />}
      {result && (
        <p className="text-muted">
          {t('span', {
            from: format.time(result.restartedAt ?? result.startedAt, timeZone),
            to: format.time(result.endsAt, timeZone),
          })}
        </p>
      )}
      {state === 'running' ? (
        <div className="flex flex-wrap gap-2">
          <Button onClick={() => router.refresh()}>{t('refresh')}</Button>
          <Button pending={api.pending} onClick={() => api.call('DELETE', path)}>
            {t('stop')}
          </Button>
        </div>
      ) : (
        <Form onSubmit={start} className="grid items-end gap-3 sm:grid-cols-[12rem_12rem_auto] sm:justify-start">
          <SelectField name="hours" label={t('duration')} defaultValue={24}>
            {HOURS.map((count) => (
              <option key={count} value={count}>
                {count > 24 ? t('days', { count: count / 24 }) : t('hours', { count })}
              </option>
            ))}
          </SelectField>
          <SelectField name="oneIn" label={t('sample')} defaultValue={16}>
            {SAMPLES.map((count) => (
              <option key={count} value={count}>
                {t('oneIn', { count })}
              </option>
            ))}
          </SelectField>
          <Button type="submit" variant="primary" pending={api.pending}>
            {t('start')}
          </Button>
        </Form>
      )}
      <Notice tone="error">{api.error}</Notice>
    </Card>
  );
}
