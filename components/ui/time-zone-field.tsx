'use client';
import { useTranslations } from 'next-intl';
import { useState, useSyncExternalStore, type ReactNode } from 'react';
import { SelectField } from './fields';

interface TimeZoneFieldProps {
  /** Default: the browser's own zone. */
  defaultValue?: string;
  hint?: ReactNode;
  disabled?: boolean;
}

const neverChanges = () => (): void => {};

/** The browser's list of zones, filled in after hydration because the server's list may differ. */
export function TimeZoneField({ defaultValue, ...rest }: TimeZoneFieldProps): ReactNode {
  const t = useTranslations('ui');
  const browserZone = useSyncExternalStore(
    neverChanges,
    () => Intl.DateTimeFormat().resolvedOptions().timeZone,
    () => null,
  );
  const [chosen, setChosen] = useState(defaultValue);
  const value = chosen ?? browserZone ?? 'UTC';
  const zones = new Set([
    'UTC',
    ...(browserZone ? Intl.supportedValuesOf('timeZone') : []),
    defaultValue ?? value,
    value,
  ]);
  return (
    <SelectField
      label={t('timeZone')}
      name="timeZone"
      value={value}
      onChange={({ target }) => setChosen(target.value)}
      {...rest}
    >
      {[...zones].map((zone) => (
        <option key={zone} value={zone}>
          {zone.replaceAll('_', ' ')}
        </option>
      ))}
    </SelectField>
  );
}
