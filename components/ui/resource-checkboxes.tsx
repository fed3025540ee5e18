import type { ReactNode } from 'react';
import type { NamedResource } from '@/lib/accounts/resources';
import { resourceKey, sameResource, type Resource } from '@/lib/common/resource';
import { classes } from './classes';
import { Choice } from './fields';

const FIELD = 'resource';

/** What was ticked in a form that holds `ResourceCheckboxes`. */
export function chosenResources(fields: FormData, available: NamedResource[]): Resource[] {
  const chosen = fields.getAll(FIELD);
  return available.filter((resource) => chosen.includes(resourceKey(resource))).map(({ kind, id }) => ({ kind, id }));
}

interface ResourceCheckboxesProps {
  available: NamedResource[];
  chosen?: Resource[] | null;
  labelOf(resource: NamedResource): string;
  /** Of each checkbox. */
  className?: string;
}

export function ResourceCheckboxes({ available, chosen, labelOf, className }: ResourceCheckboxesProps): ReactNode {
  return available.map((resource) => (
    <Choice
      key={resourceKey(resource)}
      name={FIELD}
      value={resourceKey(resource)}
      label={labelOf(resource)}
      defaultChecked={chosen?.some((other) => sameResource(other, resource))}
      className={classes('wrap-anywhere', className)}
    />
  ));
}
