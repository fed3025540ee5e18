/** A stored record, and what someone has changed in it since. No React here: `useDraft` adds that. */

interface Edit<Value> {
  /** The stored value that it began from. */
  from: Value;
  to: Value;
}

export interface Draft<Values> {
  stored: Values;
  edits: { [Name in keyof Values]?: Edit<Values[Name]> };
}

export interface Changes<Values> {
  changes: Partial<Values>;
  expected: Partial<Values>;
}

export function isSame(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

function namesIn<Values>(record: Partial<Values>): (keyof Values)[] {
  return Object.keys(record) as (keyof Values)[];
}

function listEdits<Values>(edits: Draft<Values>['edits']): [keyof Values, Edit<Values[keyof Values]>][] {
  return Object.entries(edits) as [keyof Values, Edit<Values[keyof Values]>][];
}

/** Our list, without what they removed from `base` and with what they added to it. */
function mergeLists(base: unknown[], ours: unknown[], theirs: unknown[]): unknown[] {
  const has = (list: unknown[], item: unknown): boolean => list.some((other) => isSame(other, item));
  return [
    ...ours.filter((item) => has(theirs, item) || !has(base, item)),
    ...theirs.filter((item) => !has(base, item) && !has(ours, item)),
  ];
}

export function valuesOf<Values>({ stored, edits }: Draft<Values>): Values {
  const values = { ...stored };
  for (const [name, { to }] of listEdits<Values>(edits)) values[name] = to;
  return values;
}

export function withEdits<Values>({ stored, edits }: Draft<Values>, changes: Partial<Values>): Draft<Values> {
  const next = { ...edits };
  for (const name of namesIn(changes)) {
    next[name] = { from: edits[name] ? edits[name].from : stored[name], to: changes[name] as Values[typeof name] };
  }
  return { stored, edits: next };
}

/**
 * Takes in a newer record. An edited list gets their change beside ours. Any other edit keeps what it began from, so
 * that saving it is refused until the conflict has been told.
 */
export function withStored<Values>({ edits }: Draft<Values>, stored: Values): Draft<Values> {
  const next: Draft<Values>['edits'] = {};
  for (const [name, { from, to }] of listEdits<Values>(edits)) {
    const theirs = stored[name];
    if (isSame(from, to)) continue;
    const areLists = Array.isArray(from) && Array.isArray(to) && Array.isArray(theirs);
    next[name] = areLists ? { from: theirs, to: mergeLists(from, to, theirs) as typeof to } : { from, to };
  }
  return { stored, edits: next };
}

/** Takes in the fields that made the server refuse. The conflict is told, so the next save goes through. */
export function withConflict<Values>(draft: Draft<Values>, current: Partial<Values>): Draft<Values> {
  const { stored, edits } = withStored(draft, { ...draft.stored, ...current });
  for (const name of namesIn(current)) if (edits[name]) edits[name] = { ...edits[name], from: stored[name] };
  return { stored, edits };
}

/** Takes in the reply to a save. What was edited while it was under way is kept. */
export function withSaved<Values>(draft: Draft<Values>, sent: Partial<Values>, reply: Partial<Values>): Draft<Values> {
  const stored = { ...draft.stored, ...sent, ...reply };
  const edits = { ...draft.edits };
  const written: Partial<Values> = {};
  for (const name of namesIn(sent)) {
    if (edits[name]) edits[name] = { from: sent[name] as Values[typeof name], to: edits[name].to };
    written[name] = stored[name];
  }
  return withConflict({ stored, edits }, written);
}

/** What a save sends: only the fields that differ, and what the server must still have for them. */
export function changesOf<Values>({ edits }: Draft<Values>): Changes<Values> | null {
  const changed = listEdits<Values>(edits).filter(([, { from, to }]) => !isSame(from, to));
  const pick = (side: 'from' | 'to'): Partial<Values> =>
    Object.fromEntries(changed.map(([name, edit]) => [name, edit[side]])) as Partial<Values>;
  return changed.length ? { changes: pick('to'), expected: pick('from') } : null;
}
