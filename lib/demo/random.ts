/** From 0 up to 1. */
export type Random = () => number;

/** A counter put through an integer mix. The same seed gives the same simulation on every machine. */
export function seededRandom(seed: number): Random {
  let counter = seed;
  return () => {
    let mixed = (counter = (counter + 0x9e3779b9) | 0);
    mixed = Math.imul(mixed ^ (mixed >>> 16), 0x85ebca6b);
    mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    return ((mixed ^ (mixed >>> 16)) >>> 0) / 2 ** 32;
  };
}

export type Weights<Value> = readonly (readonly [value: Value, weight: number])[];

export function weighted<Value>(random: Random, choices: Weights<Value>): Value {
  let remaining = random() * choices.reduce((total, [, weight]) => total + weight, 0);
  const chosen = choices.find(([, weight]) => (remaining -= weight) < 0) ?? choices[0];
  if (!chosen) throw new RangeError('There is nothing to choose from.');
  return chosen[0];
}

/** 0 to `size - 1`, where the chance of rank k is about 1/k, as Zipf's law has it for the pages of a site. */
export function skewed(random: Random, size: number): number {
  return Math.floor((size + 1) ** random()) - 1;
}

/** Around `median`, and at most `spread` times more or less. */
export function around(random: Random, median: number, spread: number): number {
  return median * spread ** (random() + random() - 1);
}
