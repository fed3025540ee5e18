import { invalid } from '@/lib/common/errors';
import { addTo } from '@/lib/common/lists';
import { sameResource, type Resource } from '@/lib/common/resource';
import { displayNameOf } from '@/lib/common/site-name';
import type { Models } from '@/lib/db/database';

export interface NamedResource extends Resource {
  /** A site's display name, or a bot's id. */
  name: string;
}

async function listSites(models: Models): Promise<NamedResource[]> {
  const sites = await models.site.findMany({ select: { id: true, name: true, domain: true }, orderBy: { key: 'asc' } });
  const namesakes = new Map<string, number>();
  const named = sites.map((site): NamedResource => {
    const given = site.name ?? site.domain;
    const name = displayNameOf(site, namesakes.get(given) ?? 0);
    addTo(namesakes, given, 1);
    return { kind: 'site', id: site.id, name };
  });
  return named.sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }));
}

export async function listResources(models: Models): Promise<NamedResource[]> {
  const sites = await listSites(models);
  const bots = await models.bot.findMany({ select: { id: true }, orderBy: { id: 'asc' } });
  return [...sites, ...bots.map(({ id }): NamedResource => ({ kind: 'bot', id, name: id }))];
}

/** Those of `wanted` that are also in `available`, each once. */
export function among(wanted: readonly Resource[], available: readonly Resource[]): Resource[] {
  return available
    .filter((candidate) => wanted.some((resource) => sameResource(resource, candidate)))
    .map(({ kind, id }) => ({ kind, id }));
}

export function requireAmong(wanted: readonly Resource[], available: readonly Resource[]): Resource[] {
  const missing = wanted.find((resource) => !available.some((candidate) => sameResource(resource, candidate)));
  if (missing)
    throw invalid(`resources: there is no ${missing.kind} "${missing.id}".`, { path: ['resources'], rule: 'invalid' });
  return among(wanted, available);
}
