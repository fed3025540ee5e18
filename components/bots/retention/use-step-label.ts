import { useTranslations } from 'next-intl';
import type { FunnelStep } from '@/lib/bots/model/funnel-steps';

export function useStepLabel(): (step: FunnelStep) => string {
  const t = useTranslations('retention.funnel.steps');
  return (step) => ('name' in step ? t(step.type, { name: step.name }) : t(step.type));
}
