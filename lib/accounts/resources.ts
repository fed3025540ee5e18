import { invalid } from '@/lib/common/errors';
import { sameResource, type Resource } from '@/lib/common/resource';
import type { Models } from '@/lib/db/database';

export interface NamedResource extends Resource {
  /** A site's domain, or a bot's id. */
  name: string;
}

export async function listResources(models: Models): Promise<NamedResource[]> {
  const sites = await models.site.findMany({ select: { id: true, domain: true }, orderBy: { domain: 'asc' } });
  const bots = await models.bot.findMany({ select: { id: true }, orderBy: { id: 'asc' } });
  return [
    ...sites.map(({ id, domain }): NamedResource => ({ kind: 'site', id, name: domain })),
    ...bots.map(({ id }): NamedResource => ({ kind: 'bot', id, name: id })),
  ];
}

/** Those of `wanted` that are also in `available`, each once. */
export function among(wanted: readonly Resource[], available: readonly Resource[]): Resource[] {
  return available
    .filter((candidate) => wanted.some((resource) => sameResource(resource, candidate)))
    .map(({ kind, id }) => ({ kind, id }));
}

export function requireAmong(wanted: readonly Resource[], available: readonly Resource[]): Resource[] {
  const missing = wanted.find((resource) => !available.some((candidate) => sameResource(resource, candidate)));
  if (missing) throw invalid(`resources: there is no ${missing.kind} "${missing.id}".`);
  return among(wanted, available);
}
