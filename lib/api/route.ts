import type { z } from 'zod';
import type { Caller, Permission } from '@/lib/accounts/caller';
import type { CsvTable } from '@/lib/http/csv';
import type { Services } from './services';

type ParamNames<Path> = Path extends `${string}{${infer Name}}${infer Rest}` ? Name | ParamNames<Rest> : never;
type PathParams<Path> = Record<ParamNames<Path>, string>;

/** A reply that is not JSON. The handler returns a `Response`. */
export interface FileReply {
  contentType: string;
}

interface RouteContext<Path, Access, Query, Body> {
  services: Services;
  caller: Access extends 'public' ? Caller | null : Caller;
  params: PathParams<Path>;
  query: Query;
  body: Body;
  request: Request;
  /** The client's address. For throttling only: never store or log it. */
  address: string;
  /** The address this instance is reached at, for links in replies. */
  baseUrl: string;
  /** Added to the reply; for cookies. */
  replyHeaders: Headers;
}

/** One route of the owner API. Validation, the access check and the OpenAPI document all come from this. */
export interface Route<
  Path extends string = string,
  Access extends Permission | 'public' = Permission | 'public',
  Query extends z.ZodType = z.ZodType,
  Body extends z.ZodType = z.ZodType,
  Reply extends z.ZodType | FileReply = z.ZodType | FileReply,
> {
  method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  /** Below API_PREFIX. `{siteId}` or `{botId}` names what `read` and `manage` are checked against. */
  path: Path;
  summary: string;
  access: Access;
  query?: Query;
  /** A JSON body. An empty body is read as `{}`. */
  body?: Body;
  /** The body is a file, which the handler reads from `request` with `limitedChunks`. */
  upload?: { maxBytes: number };
  /** 200 unless given. */
  status?: 201 | 202;
  reply: Reply;
  /** What `?format=csv` gives. Without it, the reply's `rows`, `points` or `days` are the table. */
  table?(reply: Reply extends z.ZodType ? z.output<Reply> : never): CsvTable;
  handle(
    context: RouteContext<Path, Access, z.output<Query>, z.output<Body>>,
  ): Promise<Reply extends z.ZodType ? z.output<Reply> : Response>;
}

export function defineRoute<
  Path extends string,
  Access extends Permission | 'public',
  Query extends z.ZodType,
  Body extends z.ZodType,
  Reply extends z.ZodType | FileReply,
>(route: Route<Path, Access, Query, Body, Reply>): Route {
  return route as unknown as Route;
}
