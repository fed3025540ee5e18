import type { z } from 'zod';
import { invalid, type FieldFault } from '@/lib/common/errors';

const MAX_FAULTS = 5;
const REQUIRED = 'is required';
const ABOVE_LIMIT: Record<string, FieldFault['rule']> = { string: 'too_long', array: 'too_many' };
const BELOW_LIMIT: Record<string, FieldFault['rule']> = { string: 'too_short', array: 'too_few' };

function faultOf(issue: z.core.$ZodIssue): FieldFault {
  const path = issue.path.map((step) => (typeof step === 'number' ? step : String(step).slice(0, 100)));
  if (issue.code === 'too_big') {
    return { path, rule: ABOVE_LIMIT[issue.origin] ?? 'too_big', limit: Number(issue.maximum) };
  }
  if (issue.code === 'too_small') {
    if (issue.origin === 'string' && issue.minimum === 1) return { path, rule: 'required' };
    return { path, rule: BELOW_LIMIT[issue.origin] ?? 'too_small', limit: Number(issue.minimum) };
  }
  return { path, rule: issue.message === REQUIRED ? 'required' : 'invalid' };
}

/** What `schema` makes of `value`, or a 400 that names each faulty field in its message and its details. */
export function validated(schema: z.ZodType, value: unknown): unknown {
  const result = schema.safeParse(value, {
    error: (issue) => (issue.code === 'invalid_type' && issue.input === undefined ? REQUIRED : undefined),
  });
  if (result.success) return result.data;
  const issues = result.error.issues.slice(0, MAX_FAULTS);
  const lines = issues.map(({ path, message }) =>
    (path.length ? `${path.join('.')}: ${message}` : message).slice(0, 300),
  );
  throw invalid(lines.join('; '), ...issues.map(faultOf));
}
