import type { FunnelStep, StepFacet } from '@/lib/bots/model/funnel-steps';
import type { BotCohorts, BotFunnel } from '@/lib/bots/model/retention-shapes';

export type CohortsData = Omit<BotCohorts, 'savedOnly'>;

export interface FunnelData extends Omit<BotFunnel, 'savedOnly'> {
  steps: FunnelStep[];
  choices: Record<StepFacet, FunnelStep[]>;
  /** The address asked for something that is no funnel, so this is the default. */
  isInvalid: boolean;
}
