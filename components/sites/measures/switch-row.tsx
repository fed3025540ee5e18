import { useLocale, useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Switch } from '@/components/ui/fields';
import { ARRIVAL_LINES_EXAMPLE, LABEL_EXAMPLES } from '@/lib/sites/model/label-examples';
import type { SiteSettings } from '@/lib/sites/model/site';
import { isOn, unmetNeeds, type SwitchName } from './switches';

interface SwitchRowProps {
  site: SiteSettings;
  name: SwitchName;
  onChange(on: boolean): void;
  /** Under the switch. */
  children?: ReactNode;
  /** How its save is going. */
  progress: ReactNode;
}

export function Leaves({ children, example }: { children: ReactNode; example?: string }): ReactNode {
  const t = useTranslations('siteSettings.measures');
  return (
    <div className="grid gap-2 rounded-xl bg-sunken p-3 text-[13px] leading-relaxed">
      <p>
        <strong className="font-medium">{t('leaves')}</strong> {children}
      </p>
      {example && (
        <details>
          <summary className="cursor-pointer text-xs text-muted">{t('example')}</summary>
          <pre className="mt-1 rounded-lg border bg-surface px-2.5 py-1.5 font-mono leading-5">{example}</pre>
        </details>
      )}
    </div>
  );
}

function Needs({ names }: { names: SwitchName[] }): ReactNode {
  const t = useTranslations('siteSettings.measures');
  const parts = new Intl.ListFormat(useLocale()).formatToParts(names);
  const links = parts.map(({ type, value }) =>
    type === 'literal' ? (
      value
    ) : (
      <a key={value} href={`#${value}`} className="link">
        {t(`switches.${value as SwitchName}.title`)}
      </a>
    ),
  );
  return t.rich('needs', { count: names.length, switches: () => links });
}

function exampleOf(site: SiteSettings, name: string): string | undefined {
  const example = (LABEL_EXAMPLES as Partial<Record<string, string>>)[name];
  return example?.startsWith('event') && site.arrivalDays > 0 ? `${example}\n${ARRIVAL_LINES_EXAMPLE}` : example;
}

/** A switch, and beside it what it lets out of the browser. */
export function SwitchRow({ site, name, onChange, children, progress }: SwitchRowProps): ReactNode {
  const t = useTranslations('siteSettings.measures.switches');
  const shown = name === 'download' && site.learnPaths ? 'namedDownload' : name;
  const needs = unmetNeeds(site, name);
  return (
    <div id={name} className="grid scroll-mt-4 items-start gap-x-8 gap-y-3 border-t pt-4 md:grid-cols-2">
      <div className="grid gap-2">
        <Switch
          label={t(`${name}.title`)}
          hint={t(`${name}.hint`)}
          checked={isOn(site, name)}
          onChange={({ target }) => onChange(target.checked)}
        />
        {needs.length > 0 && (
          <p className="text-[13px] leading-relaxed">
            <Needs names={needs} />
          </p>
        )}
        {children}
      </div>
      <Leaves example={exampleOf(site, shown)}>{t(`${shown}.sends`)}</Leaves>
      <p role="status" className="col-span-full -mt-2 -mb-3 h-4 text-xs text-good">
        {progress}
      </p>
    </div>
  );
}
