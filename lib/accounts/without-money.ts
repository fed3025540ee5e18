/**
 * A share link shows no money unless it was made to. Replies and dashboards are stripped by the names of their fields,
 * so that a new route or panel is covered without asking who is looking. Keep every sum of money under such a name.
 */
const MONEY_FIELD = /^(amount|cost|refunded|revenue)($|[A-Z])/;

function stripped(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(stripped);
  if (typeof value !== 'object' || value === null || Object.getPrototypeOf(value) !== Object.prototype) return value;
  const kept = Object.entries(value).filter(([name]) => !MONEY_FIELD.test(name));
  return Object.fromEntries(kept.map(([name, field]) => [name, stripped(field)]));
}

/** A copy without its fields of money, at any depth. Their types must be optional. */
export function withoutMoney<Value>(value: Value): Value {
  return stripped(value) as Value;
}
