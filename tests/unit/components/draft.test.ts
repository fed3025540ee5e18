import fc from 'fast-check';
import { expect, test } from 'vitest';
import { changesOf, valuesOf, withConflict, withEdits, withSaved, withStored } from '@/components/ui/draft';
import { requireUnchanged } from '@/lib/common/unchanged';

const STORED = { domain: 'a.example', isPublic: false, labels: ['x'] };
const edited = (changes) => withEdits({ stored: STORED, edits: {} }, changes);

test('only what differs is sent, with what it began from', () => {
  expect(changesOf(edited({ isPublic: true, domain: 'a.example' }))).toEqual({
    changes: { isPublic: true },
    expected: { isPublic: false },
  });
  expect(changesOf(withEdits(edited({ isPublic: true }), { isPublic: false }))).toBeNull();
});

test('a field that was not edited follows the server, and an edited list gets both changes', () => {
  const draft = withStored(edited({ labels: ['x', 'mine'] }), { ...STORED, isPublic: true, labels: ['theirs'] });
  expect(valuesOf(draft)).toEqual({ ...STORED, isPublic: true, labels: ['mine', 'theirs'] });
  expect(changesOf(draft).expected).toEqual({ labels: ['theirs'] });
});

test('text that both changed is written over only after the conflict has been told', () => {
  const draft = withStored(edited({ domain: 'mine.example' }), { ...STORED, domain: 'theirs.example' });
  expect(changesOf(draft).expected).toEqual({ domain: 'a.example' });
  expect(changesOf(withConflict(draft, { domain: 'theirs.example' }))).toEqual({
    changes: { domain: 'mine.example' },
    expected: { domain: 'theirs.example' },
  });
});

test('after a save the form shows the value as the server wrote it', () => {
  const sent = { domain: 'https://B.example/' };
  const draft = withSaved(edited(sent), sent, { domain: 'b.example' });
  expect([valuesOf(draft).domain, changesOf(draft)]).toEqual(['b.example', null]);
});

test('a switch that is moved back while its save is under way is saved again', () => {
  const sent = { labels: ['x', 'y'] };
  const draft = withSaved(withEdits(edited(sent), { labels: ['x'] }), sent, sent);
  expect(changesOf(draft)).toEqual({ changes: { labels: ['x'] }, expected: sent });
});

test('however two tabs toggle, save and reload, each of their own items ends as they left it', () => {
  const step = fc.tuple(fc.constantFrom(0, 1), fc.constantFrom('a', 'b', 'c', 'save', 'reload'));
  fc.assert(
    fc.property(fc.array(step, { maxLength: 40 }), (steps) => {
      let stored = { labels: [] };
      const tabs = [0, 1].map(() => ({ stored, edits: {} }));
      const wanted = new Set();
      const save = (tab) => {
        const { changes, expected } = changesOf(tabs[tab]) ?? { changes: {} };
        try {
          requireUnchanged(stored, changes, expected);
          stored = { ...stored, ...changes };
          tabs[tab] = withSaved(tabs[tab], changes, stored);
        } catch ({ details }) {
          tabs[tab] = withConflict(tabs[tab], { labels: details.fields[0].current });
        }
      };
      for (const [tab, action] of steps) {
        if (action === 'save') save(tab);
        else if (action === 'reload') tabs[tab] = withStored(tabs[tab], stored);
        else {
          const [item, { labels }] = [action + tab, valuesOf(tabs[tab])];
          if (!wanted.delete(item)) wanted.add(item);
          const next = labels.includes(item) ? labels.filter((each) => each !== item) : [...labels, item];
          tabs[tab] = withEdits(tabs[tab], { labels: next });
        }
      }
      [0, 0, 1, 1].forEach(save);
      expect(stored.labels.toSorted()).toEqual([...wanted].sort());
    }),
  );
});
