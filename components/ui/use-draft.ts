import { useCallback, useEffect, useRef, useState } from 'react';
import { changesOf, isSame, valuesOf, withConflict, withEdits, withSaved, withStored, type Draft } from './draft';
import type { Failure } from './send-request';
import { useApi, type Api } from './use-api';
import type { Wording } from './use-failure-text';
import { useTellIfLeft } from './use-tell-if-left';

interface DraftOptions<Values> {
  wording?: Wording;
  /** Where the API wants the changes in another shape than the form has them. */
  toBody?(changes: Partial<Values>): object;
}

export interface DraftEditor<Values> {
  /** What the form shows: the stored record under the edits. */
  values: Values;
  isEdited: boolean;
  edit(changes: Partial<Values>): void;
  /** Drops the edits. */
  discard(): void;
  /** Sends what was edited. Gives the stored record, or null after setting `api.error`. */
  save(): Promise<Values | null>;
  /** For a control without a Save button. Changes go in order, and the control goes back if its own is not saved. */
  saveAtOnce(changes: Partial<Values>): Promise<void>;
  api: Api;
}

/** How often `saveAtOnce` adds its change to a list that someone else changed, and tries again. */
const MAX_MERGES = 3;

function currentValuesIn<Values>({ code, details }: Failure): Partial<Values> | null {
  if (code !== 'changed_elsewhere') return null;
  return Object.fromEntries(details?.fields?.map(({ path, current }) => [path[0], current]) ?? []);
}

/** Lists take both changes, so their conflict needs no decision. */
function isConflictOfLists(failure: Failure): boolean {
  const current = currentValuesIn(failure);
  return current !== null && Object.values(current).every(Array.isArray);
}

/**
 * Edits the record `saved`, which the page got from the server and `PATCH path` changes. Fields that nobody touched
 * follow the server, only edited ones are sent, and none is written over a change that the form has not shown.
 */
export function useDraft<Values extends object>(
  saved: Values,
  path: string,
  { wording, toBody = (changes) => changes }: DraftOptions<Values> = {},
): DraftEditor<Values> {
  const api = useApi(wording);
  const tellIfLeft = useTellIfLeft(wording);
  const [draft, setDraft] = useState<Draft<Values>>({ stored: saved, edits: {} });
  // Saves outlive the render that began them, and even the page.
  const latest = useRef(draft);
  const queue = useRef<Promise<unknown>>(Promise.resolve());

  const update = useCallback((next: Draft<Values>): void => {
    latest.current = next;
    setDraft(next);
  }, []);

  useEffect(() => {
    // Until a save has reached the page, `saved` is older than its reply.
    if (!api.pending && !isSame(saved, latest.current.stored)) update(withStored(latest.current, saved));
  }, [saved, api.pending, update]);

  async function send(): Promise<Failure | null> {
    const { changes, expected } = changesOf(latest.current) ?? { changes: {}, expected: {} };
    const outcome = await api.attempt<Partial<Values>>('PATCH', path, { ...toBody(changes), expected });
    if ('reply' in outcome) {
      update(withSaved(latest.current, changes, outcome.reply));
      return null;
    }
    const current = currentValuesIn<Values>(outcome.failure);
    if (current) update(withConflict(latest.current, current));
    return outcome.failure;
  }

  async function sendOnce(): Promise<Values | null> {
    const failure = await send();
    if (failure) tellIfLeft(failure);
    return failure ? null : latest.current.stored;
  }

  async function sendOrGoBack(): Promise<void> {
    for (let merges = 0; changesOf(latest.current); merges++) {
      const failure = await send();
      if (!failure) return;
      if (isConflictOfLists(failure) && merges < MAX_MERGES) continue;
      update({ ...latest.current, edits: {} });
      tellIfLeft(failure);
    }
  }

  function inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    return (queue.current = queue.current.then(work)) as Promise<Result>;
  }

  function edit(changes: Partial<Values>): void {
    api.reset();
    update(withEdits(latest.current, changes));
  }

  return {
    api,
    values: valuesOf(draft),
    isEdited: changesOf(draft) !== null,
    edit,
    discard() {
      api.reset();
      update({ ...latest.current, edits: {} });
    },
    save: () => inTurn(sendOnce),
    saveAtOnce(changes) {
      edit(changes);
      // Closing the tab would drop a change that still waits for its turn.
      const askToStay = (event: Event): void => event.preventDefault();
      addEventListener('beforeunload', askToStay);
      return inTurn(sendOrGoBack).finally(() => removeEventListener('beforeunload', askToStay));
    },
  };
}
