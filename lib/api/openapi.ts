/** The OpenAPI document, made from the same zod schemas that validate requests and shape replies. */
import { z } from 'zod';
import type { Permission } from '@/lib/accounts/caller';
import { API_PREFIX } from '@/lib/paths';
import { version } from '@/package.json';
import { tableOf } from './csv-export';
import { publicRoutes } from './public';
import type { PublicRoute } from './public/public-route';
import { defineRoute, type Route } from './route';
import { ownerRoutes } from './routes';

type Json = Record<string, unknown>;
type Direction = 'input' | 'output';

const errorBody = z.looseObject({
  error: z.object({ code: z.string(), message: z.string(), details: z.looseObject({}).optional() }),
});

const WHO_MAY: Record<Permission | 'public', string> = {
  public: 'Needs no credentials.',
  member: 'For anyone signed in or holding a token.',
  self: 'For a person signed in, or FOOTFALL_ADMIN_TOKEN.',
  read: 'For anyone who may see this site or bot, through a share link too.',
  manage: 'For the owner, admins, and write tokens that reach this site or bot.',
  admin: 'For the owner, admins, and write tokens that reach everything.',
  owner: 'For the owner, or FOOTFALL_ADMIN_TOKEN.',
};

const SECURITY_SCHEMES = {
  ownerToken: { type: 'http', scheme: 'bearer', description: 'An API token, or FOOTFALL_ADMIN_TOKEN.' },
  session: { type: 'apiKey', in: 'cookie', name: 'footfall.session_token' },
  share: { type: 'apiKey', in: 'query', name: 'share', description: 'The last part of a share link.' },
  botKey: { type: 'http', scheme: 'bearer', description: 'The bot’s key.' },
  telegramSecret: {
    type: 'apiKey',
    in: 'header',
    name: 'X-Telegram-Bot-Api-Secret-Token',
    description: 'The bot’s key.',
  },
};

function security(...names: (keyof typeof SECURITY_SCHEMES)[]): Json[] {
  return names.map((name) => ({ [name]: [] }));
}

function jsonSchema(schema: z.ZodType, io: Direction): z.core.JSONSchema.JSONSchema {
  const { $schema, ...rest } = z.toJSONSchema(schema, { io, unrepresentable: 'any' });
  return rest;
}

/** `shape` is a schema for JSON, or another content type. */
function content(shape: z.ZodType | string, io: Direction): Json {
  return typeof shape === 'string' ? { [shape]: {} } : { 'application/json': { schema: jsonSchema(shape, io) } };
}

function parameters(path: string, query: z.ZodType | undefined): Json[] {
  const inPath = [...path.matchAll(/\{(\w+)\}/g)].map(([, name]) => ({
    name,
    in: 'path',
    required: true,
    schema: { type: 'string' },
  }));
  const { properties = {}, required = [] } = query ? jsonSchema(query, 'input') : {};
  const inQuery = Object.entries(properties).map(([name, schema]) => ({
    name,
    in: 'query',
    required: required.includes(name),
    schema,
  }));
  return [...inPath, ...inQuery];
}

function responses(status: number, success: Json): Json {
  return { [status]: { description: 'Done', content: success }, default: { $ref: '#/components/responses/Error' } };
}

function ownerOperation(route: Route): Json {
  const { access, reply } = route;
  const hasCsv = Boolean(tableOf(route));
  const format = { name: 'format', in: 'query', required: false, schema: { enum: ['json', 'csv'] } };
  const body = route.upload ? 'application/octet-stream' : route.body;
  return {
    summary: route.summary,
    description: WHO_MAY[access] + (route.upload ? ` The file may have up to ${route.upload.maxBytes} bytes.` : ''),
    tags: [route.path.split(/[/.]/)[1]],
    security:
      access === 'public' ? [] : security('ownerToken', 'session', ...(access === 'read' ? ['share' as const] : [])),
    parameters: [...parameters(route.path, route.query), ...(hasCsv ? [format] : [])],
    requestBody: body && { required: true, content: content(body, 'input') },
    responses: responses(route.status ?? 200, {
      ...content('contentType' in reply ? reply.contentType : reply, 'output'),
      ...(hasCsv && content('text/csv', 'output')),
    }),
  };
}

function publicOperation({ path, summary, documentation: { credential, query, body, reply } }: PublicRoute): Json {
  return {
    summary,
    tags: [path.startsWith('/s/') ? 'embed' : credential === 'botKey' ? 'intake' : 'operations'],
    security: credential === 'botKey' ? security('botKey', 'telegramSecret') : credential ? security(credential) : [],
    parameters: parameters(path, query),
    requestBody: body && { required: true, content: content(body, 'input') },
    responses: responses(200, content(reply, 'output')),
  };
}

function openApiDocument(baseUrl: string): Json {
  const paths: Record<string, Json> = {};
  const add = (method: string, path: string, operation: Json): void => {
    const operationId =
      method.toLowerCase() + path.replace(API_PREFIX, '').replace(/\W+(\w?)/g, (_, first) => first.toUpperCase());
    (paths[path] ??= {})[method.toLowerCase()] = { operationId, ...operation };
  };
  for (const route of ownerRoutes) add(route.method, API_PREFIX + route.path, ownerOperation(route));
  for (const route of publicRoutes) add(route.method, route.path, publicOperation(route));
  return {
    openapi: '3.1.0',
    info: { title: 'Footfall', version, license: { name: 'MIT', identifier: 'MIT' } },
    servers: [{ url: baseUrl }],
    paths,
    components: {
      securitySchemes: SECURITY_SCHEMES,
      responses: { Error: { description: 'What went wrong', content: content(errorBody, 'input') } },
    },
  };
}

export const openApiRoute = defineRoute({
  method: 'GET',
  path: '/openapi.json',
  summary: 'The OpenAPI document',
  access: 'public',
  reply: z.looseObject({}),
  handle: async ({ baseUrl }) => openApiDocument(baseUrl),
});
