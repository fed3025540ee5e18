import { useLocale, useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import type { Series } from '@/components/charts/series';
import { TrendChart } from '@/components/charts/trend-chart';
import { CsvLink } from '@/components/dashboard/csv-link';
import { RankedList, type RankedRow } from '@/components/dashboard/ranked-list';
import { useFormat } from '@/components/i18n/format';
import { useCoverageText } from '@/components/sites/dashboard/use-coverage-text';
import { usePeriodPoint } from '@/components/sites/dashboard/use-period-point';
import { Badge } from '@/components/ui/badge';
import { Card } from '@/components/ui/card';
import { classes } from '@/components/ui/classes';
import { InfoTip } from '@/components/ui/info-tip';
import { readableHost } from '@/lib/common/site-name';
import { hrefWith, type View } from '@/lib/common/view';
import type { LabelPanel } from '@/lib/sites/dashboard/label-panels';
import { autoEventOf } from '@/lib/sites/model/labels';
import { AUTO_EVENTS } from '@/lib/sites/model/site';
import { MAX_LABEL_ROWS, type LabelRow } from '@/lib/sites/queries/labels';
import { WorldMap } from './world-map';

interface Placement {
  siteId: string;
  view: View;
  shareToken?: string;
}

export function LabelPanels({ panels, ...placement }: Placement & { panels: LabelPanel[] }): ReactNode {
  if (!panels.length) return null;
  // The map takes a row of its own, and so does a list that has no partner.
  const paired = panels.filter(({ label }) => label !== 'country').slice(0, 2);
  const isWide = (panel: LabelPanel): boolean => paired.length < 2 || !paired.includes(panel);
  return (
    <div className="grid gap-3 sm:gap-5 lg:grid-cols-2">
      {panels.map((panel) => (
        <Panel key={panel.label} panel={panel} isWide={isWide(panel)} {...placement} />
      ))}
    </div>
  );
}

function useRowName({ label }: LabelPanel): (row: LabelRow) => string {
  const t = useTranslations('labels.panel');
  const regions = new Intl.DisplayNames(useLocale(), { type: 'region' });
  return ({ isOther, name, source, medium, code }) => {
    if (isOther) return t('other');
    if (label === 'country') return code ? (regions.of(code) ?? name) : t('unknown');
    if (label === 'referrer') return readableHost(name);
    if (label === 'event' && autoEventOf(name) === 'outbound') return name.replace(/(?<=:).*/, readableHost);
    return [name, [source, medium].filter(Boolean).join(' / ')].filter(Boolean).join(' · ');
  };
}

/** When the label was measured, and each automatic event whose days differ from it. */
function useCoverageNotes({ measured, autoEvents }: LabelPanel): string[] {
  const { describe, named } = useCoverageText();
  const ofLabel = describe(measured);
  const ofEvents = AUTO_EVENTS.flatMap((name) => {
    const coverage = autoEvents[name];
    const isUsed = coverage && (coverage.isOn || coverage.state === 'part');
    return isUsed && ![ofLabel, ''].includes(describe(coverage)) ? [named(name, coverage)] : [];
  });
  return [ofLabel, ...ofEvents].filter(Boolean);
}

function Panel({
  panel,
  isWide,
  siteId,
  view,
  shareToken,
}: Placement & { panel: LabelPanel; isWide: boolean }): ReactNode {
  const t = useTranslations('labels.panel');
  const format = useFormat();
  const nameOf = useRowName(panel);
  const pointOf = usePeriodPoint(panel.interval, panel.timeZone);
  const { label, rows, points, totalRows } = panel;
  const [title, unit] = [t(`${label}.title`), t(`${label}.unit`)];
  const selected = rows.find(({ key }) => key === panel.selected);
  const path = `/sites/${siteId}/breakdown/${label}`;
  const params = { from: panel.from, to: panel.to, share: shareToken };
  const isEvent = label === 'event';
  const notes = useCoverageNotes(panel);
  // Readers who hold the old script have not been asked yet.
  const state = panel.measured.isNew && panel.measured.state === 'on' ? 'part' : panel.measured.state;
  // Where nothing was measured, a zero would be a claim.
  const valuesOf = (field: 'count' | 'conversions'): (number | null)[] =>
    points.map((point) => (point.count > 0 || point.state === 'on' || point.state === 'part' ? point[field] : null));

  const series: Series[] = [
    {
      name: selected ? nameOf(selected) : unit,
      values: valuesOf('count'),
      approximate: label === 'country',
    },
  ];
  if (isEvent) series.push({ name: t('conversions'), values: valuesOf('conversions'), approximate: true });

  const listed = rows.map((row): RankedRow => {
    const rate = row.conversionsPerVisitorDay;
    const choice = row === selected ? { label: undefined, value: undefined } : { label, value: row.key };
    return {
      key: row.key,
      label: nameOf(row),
      value: row.count,
      href: `${hrefWith(view, choice)}#${label}`,
      selected: row === selected,
      extra:
        isEvent &&
        `${format.count(row.conversions)}${rate === null ? '' : ` · ${row.rateIsLowerBound ? '≥' : '≈'}${format.percent(rate)}`}`,
    };
  });

  const actions = (
    <>
      {label === 'country' && <Badge>{t('estimate')}</Badge>}
      <InfoTip about={title}>
        <p>{t(`${label}.about`, { visitorDays: panel.visitorDays })}</p>
        <p>{t('alone')}</p>
      </InfoTip>
      <CsvLink path={path} params={{ ...params, limit: String(MAX_LABEL_ROWS) }} of={title} />
    </>
  );

  const places = rows.flatMap((row) => (row.code ? [{ code: row.code, name: nameOf(row), count: row.count }] : []));
  const trendTitle = t('trend', { title });

  return (
    <Card
      id={label}
      title={title}
      actions={actions}
      className={classes('@container min-w-0', isWide && 'lg:col-span-2')}
    >
      <div className={classes('grid flex-1 content-between gap-x-10 gap-y-4', rows.length > 0 && '@3xl:grid-cols-2')}>
        <div className="flex min-w-0 flex-col gap-2">
          <RankedList
            label={title}
            columns={{ name: t(`${label}.name`), value: unit, extra: isEvent ? t('conversions') : undefined }}
            rows={listed}
            total={isEvent ? undefined : panel.total}
            limit={label === 'country' ? 10 : 8}
            empty={t(state === 'on' ? `${label}.empty` : `emptyWhen.${state}`)}
          />
          {totalRows > rows.length && (
            <p className="text-[13px] text-muted">{t('more', { shown: rows.length, totalRows })}</p>
          )}
        </div>
        {rows.length > 0 && (
          <div className="flex min-w-0 flex-col gap-4">
            {places.length > 0 && <WorldMap places={places} />}
            <TrendChart
              label={trendTitle}
              size={isWide && !places.length ? 'medium' : 'small'}
              points={points.map((point) => ({
                ...pointOf(point),
                unfinished: point.unfinished,
                marks: point.state === 'part' ? [t('inPart')] : [],
              }))}
              series={series}
              actions={!selected && <CsvLink path={`${path}/trend`} params={params} of={trendTitle} />}
            />
          </div>
        )}
      </div>
      {notes.length > 0 && (
        <div className="text-[13px] text-muted">
          {notes.map((note) => (
            <p key={note}>{note}</p>
          ))}
        </div>
      )}
    </Card>
  );
}
