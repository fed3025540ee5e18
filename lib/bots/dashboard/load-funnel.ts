import { namedStep, readSteps, type FunnelStep, type StepFacet } from '@/lib/bots/model/funnel-steps';
import { readFunnel } from '@/lib/bots/queries/funnel';
import { readStepNames } from '@/lib/bots/queries/step-names';
import type { DashboardRequest } from './data';
import type { FunnelData } from './retention-data';

/** The most used of each facet. Others can be written into the address. */
const MAX_CHOICES = 30;
const DEFAULT_COMMANDS = 2;

function defaultSteps(commands: readonly string[], hasPayments: boolean): FunnelStep[] {
  const hasStart = commands.includes('/start');
  const others = commands.filter((name) => name !== '/start').slice(0, DEFAULT_COMMANDS);
  return [
    hasStart ? namedStep('command', '/start') : { text: 'users', type: 'users' },
    ...others.map((name) => namedStep('command', name)),
    ...(hasPayments ? [{ text: 'paid', type: 'paid' } as const] : []),
    ...(hasStart ? [{ text: 'only_start', type: 'only_start' } as const] : []),
  ];
}

export async function loadFunnel({ reader: { scope }, range, view }: DashboardRequest): Promise<FunnelData> {
  const { names, hasPayments } = await readStepNames(scope, range);
  const choicesOf = (facet: StepFacet): FunnelStep[] =>
    names[facet].slice(0, MAX_CHOICES).map((name) => namedStep(facet, name));
  const asked = view.params.steps === undefined ? undefined : readSteps(view.params.steps);
  const steps = Array.isArray(asked) ? asked : defaultSteps(names.command, hasPayments);
  return {
    ...(await readFunnel(scope, range, steps)),
    steps,
    choices: { channel: choicesOf('channel'), command: choicesOf('command'), kind: choicesOf('kind') },
    isInvalid: asked !== undefined && 'problem' in asked,
  };
}
