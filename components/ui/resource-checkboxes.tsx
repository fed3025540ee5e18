import type { ReactNode } from 'react';
import type { NamedResource } from '@/lib/accounts/resources';
import { resourceKey, sameResource, type Resource } from '@/lib/common/resource';
import { classes } from './classes';
import { Choice } from './fields';

interface ResourceCheckboxesProps {
  available: NamedResource[];
  chosen: Resource[];
  onChange(chosen: Resource[]): void;
  labelOf(resource: NamedResource): string;
  /** Of each checkbox. */
  className?: string;
}

export function ResourceCheckboxes({
  available,
  chosen,
  onChange,
  labelOf,
  className,
}: ResourceCheckboxesProps): ReactNode {
  const isChosen = (resource: Resource): boolean => chosen.some((other) => sameResource(other, resource));

  /** From `available`, so that a site or bot that has been deleted is not sent along. */
  function choose(changed: Resource, isTicked: boolean): void {
    const next = available.filter((resource) => (resource === changed ? isTicked : isChosen(resource)));
    onChange(next.map(({ kind, id }) => ({ kind, id })));
  }

  return available.map((resource) => (
    <Choice
      key={resourceKey(resource)}
      name="resources"
      value={resourceKey(resource)}
      label={labelOf(resource)}
      checked={isChosen(resource)}
      onChange={({ target }) => choose(resource, target.checked)}
      className={classes('wrap-anywhere', className)}
    />
  ));
}
