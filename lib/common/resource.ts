/** A site or a bot: what a viewer, a token, a share link or an alert can be about. */
export interface Resource {
  kind: 'site' | 'bot';
  id: string;
}

export function sameResource(a: Resource, b: Resource): boolean {
  return a.kind === b.kind && a.id === b.id;
}

/** `site:<id>` or `bot:<id>`. Alert messages are stored under it. */
export function resourceKey({ kind, id }: Resource): string {
  return `${kind}:${id}`;
}

/** The two nullable foreign keys by which a table refers to a resource. */
export interface ResourceColumns {
  siteId: string | null;
  botId: string | null;
}

export function resourceColumns({ kind, id }: Resource): ResourceColumns {
  return { siteId: kind === 'site' ? id : null, botId: kind === 'bot' ? id : null };
}

export function resourceOf({ siteId, botId }: ResourceColumns): Resource {
  return siteId === null ? { kind: 'bot', id: botId ?? '' } : { kind: 'site', id: siteId };
}
