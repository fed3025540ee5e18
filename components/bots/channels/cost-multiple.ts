const HUNDREDTHS = 100;
/** Takes up binary rounding, by which 2.3 × 100 is a little under 230. */
const SLACK = 1e-9;

interface CostMultiple {
  /** Its message. */
  wording: 'timesCost' | 'overTimesCost' | 'underTimesCost';
  times: number;
}

/**
 * Revenue over cost as it is written: rounded down, so that a little less than the cost never reads as all of it, and
 * never 0. Undefined where it is too small to write and revenue in other currencies may make it larger.
 */
export function costMultiple({
  times,
  isLowerBound,
}: {
  times: number;
  isLowerBound: boolean;
}): CostMultiple | undefined {
  const rounded = Math.floor(times * HUNDREDTHS + SLACK) / HUNDREDTHS;
  if (rounded > 0) return { wording: isLowerBound ? 'overTimesCost' : 'timesCost', times: rounded };
  return isLowerBound ? undefined : { wording: 'underTimesCost', times: 1 / HUNDREDTHS };
}
