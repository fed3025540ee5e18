/** A funnel's steps as an address writes them: `channel:ads,command:start,kind:checkout,paid`. */
import { commandName } from '@/sdk/src/read-update';
import { NAME, NAME_RULE } from './bot';

export const MAX_FUNNEL_STEPS = 8;

export const STEP_FACETS = ['channel', 'command', 'kind'] as const;
export type StepFacet = (typeof STEP_FACETS)[number];

/** Everyone, those who paid, and those who did nothing but start the bot. */
export const PLAIN_STEPS = ['users', 'paid', 'only_start'] as const;

/** `text` is how it was written. `name` is as it is counted, so a command's has its slash. */
export type FunnelStep = { text: string } & (
  { type: (typeof PLAIN_STEPS)[number] } | { type: StepFacet; name: string }
);

const COMMAND = /^\/?[\w#]{1,32}$/;
/** From one comma up to the next that no backslash protects. */
const STEP_TEXT = /,((?:\\[\\,]|[^,])*)/g;

export function namedStep(type: StepFacet, name: string): FunnelStep {
  const written = type === 'command' ? name.replace('/', '') : name.replace(/[\\,]/g, '\\$&');
  return { text: `${type}:${written}`, type, name };
}

export function isSameStep(one: FunnelStep, other: FunnelStep): boolean {
  const nameOf = (step: FunnelStep): string | undefined => ('name' in step ? step.name : undefined);
  return one.type === other.type && nameOf(one) === nameOf(other);
}

export function writeSteps(steps: readonly FunnelStep[]): string {
  return steps.map(({ text }) => text).join(',');
}

/** Gives the rule that the text broke, where it is no step. */
function readStep(text: string): FunnelStep | string {
  const plain = PLAIN_STEPS.find((each) => each === text);
  if (plain) return { text, type: plain };
  const type = STEP_FACETS.find((facet) => text.startsWith(`${facet}:`));
  if (!type) {
    return `must be ${STEP_FACETS.map((facet) => `${facet}:NAME`).join(', ')} or one of ${PLAIN_STEPS.join(', ')}. A comma in a name needs a backslash before it`;
  }
  const name = text.slice(type.length + 1).replace(/\\([\\,])/g, '$1');
  if (type === 'command') {
    return COMMAND.test(name)
      ? { text, type, name: commandName(name.replace('/', '')) }
      : 'must name a command, as in command:start';
  }
  return NAME.test(name) ? { text, type, name } : `has a name that ${NAME_RULE}`;
}

export function readSteps(text: string): FunnelStep[] | { problem: string } {
  const texts = Array.from(`,${text}`.matchAll(STEP_TEXT), ([, step = '']) => step);
  if (texts.length > MAX_FUNNEL_STEPS) return { problem: `must have at most ${MAX_FUNNEL_STEPS} steps` };
  const steps: FunnelStep[] = [];
  for (const each of texts) {
    const step = readStep(each);
    if (typeof step === 'string') return { problem: `step ${steps.length + 1} ${step}` };
    steps.push(step);
  }
  if (steps[0]?.type === 'only_start') return { problem: 'only_start must follow another step, such as command:start' };
  return steps;
}
