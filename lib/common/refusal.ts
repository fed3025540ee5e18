export interface RefusalDetails {
  /** Of a foreign origin. */
  host?: string;
  retryAfterSeconds?: number;
}

/**
 * Why a report or an event was surely not counted. Returned, not thrown: a flood of refusals should not pay for stack
 * traces.
 */
export class Refusal<Reason extends string> {
  constructor(
    readonly reason: Reason,
    readonly message: string,
    readonly details: RefusalDetails = {},
  ) {}
}

/** In place of `instanceof`, as Next's bundles have their own copy of the class while the intake is shared. */
export function isRefusal(value: unknown): value is Refusal<string> {
  return typeof value === 'object' && value !== null && 'reason' in value && 'details' in value;
}
