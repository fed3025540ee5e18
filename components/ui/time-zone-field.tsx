'use client';
import { useTranslations } from 'next-intl';
import { useState, useSyncExternalStore, type ReactNode } from 'react';
import { SelectField } from './fields';

interface TimeZoneFieldProps {
  /** Without these two, the field starts on the browser's own zone and is read from its form. */
  value?: string;
  onChange?(zone: string): void;
  hint?: ReactNode;
  disabled?: boolean;
}

const neverChanges = () => (): void => {};

/** The browser's list of zones, filled in after hydration because the server's list may differ. */
export function TimeZoneField({ value: given, onChange, ...rest }: TimeZoneFieldProps): ReactNode {
  const t = useTranslations('ui');
  const browserZone = useSyncExternalStore(
    neverChanges,
    () => Intl.DateTimeFormat().resolvedOptions().timeZone,
    () => null,
  );
  const [first] = useState(given);
  const [chosen, setChosen] = useState<string>();
  const value = given ?? chosen ?? browserZone ?? 'UTC';
  const zones = new Set(['UTC', ...(browserZone ? Intl.supportedValuesOf('timeZone') : []), first ?? value, value]);
  return (
    <SelectField
      label={t('timeZone')}
      name="timeZone"
      value={value}
      onChange={({ target }) => (onChange ?? setChosen)(target.value)}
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
