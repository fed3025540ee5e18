/** A figure made from sketches: its value and margin, or why it has none. */
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Headline, type HeadlineProps } from '@/components/dashboard/headline';
import { useFormat } from '@/components/i18n/format';
import { STARS } from '@/components/i18n/stars';
import { classes } from '@/components/ui/classes';
import type { MissingReason } from '@/lib/bots/model/shapes';
import { exponentOf } from '@/lib/common/money';

export interface EstimatedProps {
  value: number | null | undefined;
  margin: number | null | undefined;
  /** Why the value is null. Default: too few to tell. */
  missing?: MissingReason | 'too_early';
  /** A share is from 0 to 1, and its margin is written in percentage points. */
  unit?: 'count' | 'share';
}

/** Rounded up to a tenth, so that a margin is never understated. */
export function percentagePoints(margin: number): number {
  return Math.ceil(margin * 1_000) / 10;
}

/** A user can cost less than a cent or a Star, so an average gets the decimals that two digits of it need. */
export function decimalsOfAverage(amount: number, currency: string): number {
  return Math.max(exponentOf(currency), amount > 0 ? 1 - Math.floor(Math.log10(amount)) : 0);
}

/** For a table's cell or a line of text: "≈1,200 ±20". With `currency`, the value is an amount of it. */
export function Estimated(props: EstimatedProps & { currency?: string }): ReactNode {
  const { value, margin, missing = 'too_few', unit = 'count', currency } = props;
  const t = useTranslations('ui.estimate');
  const format = useFormat();
  if (value == null) {
    return (
      <span title={t(`missing.${missing}.text`)} className="text-xs font-normal text-muted">
        {t(`missing.${missing}.label`)}
      </span>
    );
  }
  const decimals = currency ? decimalsOfAverage(value, currency) : 0;
  function write(number: number, isMargin: boolean): string {
    if (unit === 'share') return isMargin ? format.decimal(percentagePoints(number)) : format.percent(number);
    const steps = 10 ** decimals;
    const rounded = isMargin ? Math.ceil(number * steps) / steps : number;
    if (!currency) return format.count(rounded);
    // A symbol can be repeated in the margin, but a word would crowd the cell.
    return isMargin && currency === STARS.code
      ? format.fixed(rounded, decimals)
      : format.money(rounded, currency, decimals);
  }
  return (
    <span className={classes('tabular-nums', !currency && 'whitespace-nowrap')}>
      <span data-figure className="font-medium text-ink">
        ≈{write(value, false)}
      </span>
      {!!margin && (
        <span className="text-xs font-normal text-muted">
          {' '}
          <span className="whitespace-nowrap">±{write(margin, true)}</span>
        </span>
      )}
    </span>
  );
}

type EstimatedHeadlineProps = EstimatedProps & Omit<HeadlineProps, 'value' | 'approximate' | 'note'>;

/** The same as a headline. What its margin means, or why it is missing, follows `explanation` behind the ⓘ. */
export function EstimatedHeadline(props: EstimatedHeadlineProps): ReactNode {
  const { value, margin, missing = 'too_few', unit = 'count', explanation, ...headline } = props;
  const t = useTranslations('ui.estimate');
  const format = useFormat();
  const explained = (text: string): ReactNode => (
    <>
      {explanation && <div className="space-y-2">{explanation}</div>}
      <p>{text}</p>
    </>
  );
  if (value == null) {
    const note = t(`missing.${missing}.label`);
    return <Headline {...headline} value={null} note={note} explanation={explained(t(`missing.${missing}.text`))} />;
  }
  const size = unit === 'share' ? percentagePoints(margin ?? 0) : Math.ceil(margin ?? 0);
  return (
    <Headline
      {...headline}
      approximate
      value={unit === 'share' ? format.percent(value) : format.count(value)}
      note={size > 0 && (headline.compact ? `±${format.decimal(size)}` : t(`${unit}.note`, { margin: size }))}
      explanation={explained(size > 0 ? t(`${unit}.text`, { margin: size }) : t('nearlyExact'))}
    />
  );
}
