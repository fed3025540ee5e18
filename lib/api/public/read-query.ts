import type { z } from 'zod';
import { invalid } from '@/lib/common/errors';
import type { PlainRequest } from '@/lib/http/plain';

export function readQuery<Schema extends z.ZodType>(schema: Schema, request: PlainRequest): z.output<Schema> {
  const { data, error } = schema.safeParse(Object.fromEntries(new URLSearchParams(request.query)));
  if (error) throw invalid(error.issues.map((issue) => `${issue.path.join('.')}: ${issue.message}`).join('; '));
  return data;
}
