import type { z } from 'zod';
import { explainFailure } from '@/lib/api/failure';
import type { Services } from '@/lib/api/services';
import { isStoreError, type RequestError } from '@/lib/common/errors';
import { errorReply, type PlainReply, type PlainRequest } from '@/lib/http/plain';

/** A route that visitors' browsers, bots or monitors call. The fast entry answers these itself. */
export interface PublicRoute {
  method: 'GET' | 'POST' | 'OPTIONS';
  /** The whole path. */
  path: string;
  summary: string;
  /** A longer body is cut off unread. 0 unless given. */
  maxBodyBytes?: number;
  /** For the OpenAPI document. `handle` checks its own credentials and input. */
  documentation: {
    credential?: 'botKey' | 'ownerToken';
    query?: z.ZodObject;
    /** A schema for JSON, else a content type. */
    body?: z.ZodType | string;
    reply: z.ZodType | string;
  };
  handle(request: PlainRequest, services: Services): Promise<PlainReply>;
  /** How this route words a failure, an oversized body included. The usual error body unless given. */
  refuse?(error: RequestError, services: Services): PlainReply;
}

export function failureReply(route: PublicRoute, error: unknown, services: Services): PlainReply {
  if (isStoreError(error)) services.meter.storeFailed(error.store);
  const explained = explainFailure(error, route.path, services.log);
  return route.refuse?.(explained, services) ?? errorReply(explained);
}
