import { useId, useMemo, type ReactNode } from 'react';
import { Area, Bar, CartesianGrid, ComposedChart, Line, ReferenceLine, Tooltip, XAxis, YAxis } from 'recharts';
import { useFormat, type Unit } from '@/components/i18n/format';
import { NoteMark } from '@/components/notes/note-mark';
import { colourOf, type ChartPoint, type Series } from './series';
import { TrendTooltip } from './trend-tooltip';
import { valueTicks } from './value-ticks';

interface TrendPlotProps {
  label: string;
  points: ChartPoint[];
  series: Series[];
  /** The notes of each point. */
  notesAt: string[][];
  unit: Unit;
  /** At most this many steps on the value axis. */
  steps: number;
  syncId?: string;
  hideTimeAxis?: boolean;
}

type Row = Record<string, number | number[] | null | undefined>;

/** Even spacing drops any run of labels whose last would overflow, which leaves five weeks with two. */
const FEW_POINTS = 8;

const AXIS = { axisLine: false, tickLine: false, tick: { fill: 'var(--color-muted)', fontSize: 11 } };
const STILL = { isAnimationActive: false, dot: false, activeDot: false };

/** Each series is drawn twice over: solid through the finished points, and dashed on to the unfinished one. */
function toRows(points: ChartPoint[], series: Series[]): Row[] {
  return points.map((point, at) => {
    const row: Row = { at };
    series.forEach(({ values, band, previous }, index) => {
      const [low, high] = [band?.low[at], band?.high[at]];
      row[`all${index}`] = values[at];
      row[`solid${index}`] = point.unfinished ? null : values[at];
      row[`dashed${index}`] = point.unfinished || points[at + 1]?.unfinished ? values[at] : null;
      row[`band${index}`] = low == null || high == null ? null : [low, high];
      row[`previous${index}`] = previous?.values[at];
    });
    return row;
  });
}

/** A line needs two points, so a value between gaps gets a dot. So does the unfinished one, hollow. */
function dotsOf(points: ChartPoint[], { values }: Series, colour: string) {
  return function Dot({ cx, cy, index }: { cx?: number; cy?: number; index: number }): ReactNode {
    const hollow = points[index]?.unfinished;
    const alone = values[index - 1] == null && values[index + 1] == null;
    if (values[index] == null || !(hollow || alone)) return null;
    return (
      <circle
        key={index}
        cx={cx}
        cy={cy}
        r={3}
        stroke={colour}
        strokeWidth={1.5}
        fill={hollow ? 'var(--color-surface)' : colour}
      />
    );
  };
}

export function TrendPlot(props: TrendPlotProps): ReactNode {
  const { label, points, series, notesAt, unit, steps, syncId, hideTimeAxis } = props;
  const format = useFormat();
  const gradient = useId();
  const rows = useMemo(() => toRows(points, series), [points, series]);
  const ticks = valueTicks(series, steps, unit === 'decimal' || unit === 'percent' ? 0.01 : 1);
  const isCompact = (value: number): boolean => unit === 'count' || (unit === 'decimal' && value >= 10_000);

  function draw(each: Series, index: number): ReactNode[] {
    const colour = colourOf(each, index);
    const shape = each.shape ?? (series.length === 1 ? 'area' : 'line');
    const named = (part: string): { dataKey: string } => ({ dataKey: `${part}${index}` });
    const before = each.previous && (
      <Line key={`p${index}`} {...named('previous')} {...STILL} stroke="var(--color-edge)" strokeWidth={1.5} />
    );
    if (shape === 'bar') {
      return [
        before,
        <Bar
          key={`r${index}`}
          {...named('all')}
          stackId="bars"
          fill={colour}
          fillOpacity={0.75}
          maxBarSize={36}
          isAnimationActive={false}
        />,
      ];
    }
    const activeDot = { r: 4, fill: colour, stroke: 'var(--color-surface)', strokeWidth: 2 };
    return [
      before,
      shape === 'area' && (
        <Area
          key={`a${index}`}
          {...named('all')}
          {...STILL}
          stroke="none"
          fill={`url(#${gradient}${index})`}
          fillOpacity={1}
        />
      ),
      each.band && (
        <Area key={`b${index}`} {...named('band')} {...STILL} stroke="none" fill={colour} fillOpacity={0.25} />
      ),
      <Line key={`s${index}`} {...named('solid')} {...STILL} stroke={colour} strokeWidth={2} strokeLinejoin="round" />,
      <Line key={`d${index}`} {...named('dashed')} {...STILL} stroke={colour} strokeWidth={2} strokeDasharray="3 4" />,
      <Line
        key={`o${index}`}
        {...named('all')}
        {...STILL}
        stroke="none"
        dot={dotsOf(points, each, colour)}
        activeDot={activeDot}
      />,
    ];
  }

  return (
    <ComposedChart
      responsive
      width="100%"
      height="100%"
      data={rows}
      syncId={syncId}
      aria-label={label}
      // A tap focuses one of the layers. The keyboard focuses the whole chart, which keeps its outline.
      className="[&_g]:outline-none"
      margin={{ top: 10, right: 8, bottom: hideTimeAxis ? 6 : 0, left: 0 }}
    >
      <defs>
        {series.map((each, index) => (
          <linearGradient key={index} id={`${gradient}${index}`} x1="0" y1="0" x2="0" y2="1">
            <stop offset="0" stopColor={colourOf(each, index)} stopOpacity={0.18} />
            <stop offset="1" stopColor={colourOf(each, index)} stopOpacity={0.01} />
          </linearGradient>
        ))}
      </defs>
      <CartesianGrid vertical={false} stroke="var(--color-line)" />
      <XAxis
        {...AXIS}
        dataKey="at"
        hide={hideTimeAxis}
        // Bars sit in bands and lines on points. Charts that share an axis must agree.
        scale={syncId ? 'band' : 'auto'}
        tickFormatter={(at: number) => points[at]?.label ?? ''}
        interval={points.length <= FEW_POINTS ? 'preserveStartEnd' : 'equidistantPreserveStart'}
        minTickGap={28}
        tickMargin={8}
        height={28}
      />
      <YAxis
        {...AXIS}
        width={unit === 'duration' || unit === 'bytes' ? 60 : 48}
        ticks={ticks}
        domain={[0, ticks.at(-1) ?? 1]}
        // Recharts breaks a label at any plain space that it finds too wide, which parts "200" from "ms".
        tickFormatter={(value: number) => format[isCompact(value) ? 'compact' : unit](value).replace(' ', '\u00a0')}
      />
      {points.map((point, at) => !!point.losses?.length && <ReferenceLine key={`loss ${at}`} x={at} shape={Loss} />)}
      {points.map((point, at) => !!point.marks?.length && <ReferenceLine key={at} x={at} shape={Mark} />)}
      {notesAt.map((notes, at) => notes.length > 0 && <ReferenceLine key={`note ${at}`} x={at} shape={NoteMark} />)}
      {series.flatMap(draw)}
      <Tooltip
        isAnimationActive={false}
        filterNull={false}
        cursor={{ stroke: 'var(--color-edge)' }}
        wrapperStyle={{ zIndex: 20 }}
        content={({ active, label: at }) =>
          active && (
            <TrendTooltip
              points={points}
              series={series}
              at={Number(at)}
              notes={notesAt[Number(at)] ?? []}
              write={format[unit]}
            />
          )
        }
      />
    </ComposedChart>
  );
}

function Loss({ x1, y1, y2 }: { x1: number; y1: number; y2: number }): React.JSX.Element {
  return <line x1={x1} x2={x1} y1={y1} y2={y2} stroke="var(--color-bad)" strokeOpacity={0.3} strokeWidth={8} />;
}

function Mark({ x1, y1, y2 }: { x1: number; y1: number; y2: number }): React.JSX.Element {
  return (
    <g stroke="var(--color-series-2)" fill="var(--color-series-2)">
      <line x1={x1} x2={x1} y1={y1} y2={y2} strokeOpacity={0.45} strokeDasharray="2 3" />
      <circle cx={x1} cy={Math.min(y1, y2)} r={2.5} />
    </g>
  );
}
