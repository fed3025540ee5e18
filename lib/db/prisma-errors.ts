import { isRequestError, StoreError } from '@/lib/common/errors';

/** Codes of Prisma errors that are about the data, not about the store. */
const UNIQUE_VIOLATION = 'P2002';
const DATA_ERRORS = new Set([UNIQUE_VIOLATION, 'P2003', 'P2025']);

function codeOf(error: unknown): string {
  return error instanceof Error && 'code' in error ? String(error.code) : '';
}

export function isUniqueViolation(error: unknown): boolean {
  return codeOf(error) === UNIQUE_VIOLATION;
}

/** Turns what a Prisma call threw into `StoreError`, unless the call itself was at fault. */
export function rethrowPrismaError(error: unknown): never {
  const isMisuse = error instanceof Error && error.name === 'PrismaClientValidationError';
  if (isRequestError(error) || isMisuse || DATA_ERRORS.has(codeOf(error))) throw error;
  throw new StoreError('database', 'unknown', error);
}
