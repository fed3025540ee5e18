import { fileRefusal } from '@/lib/transfer/files/file-refusals';
import { MAX_HELD_CHARACTERS } from '@/lib/transfer/limits';

/** What an entry costs besides its text. */
const ENTRY_CHARACTERS = 100;

/** A map that a file fills, and that refuses the file before it can take all memory. */
export class HeldMap<Key, Value> {
  private readonly entries = new Map<Key, Value>();
  private characters = 0;

  get(key: Key): Value | undefined {
    return this.entries.get(key);
  }

  /** `text` is what the entry holds of the file. */
  set(key: Key, value: Value, text: string): void {
    if (!this.entries.has(key)) this.characters += ENTRY_CHARACTERS + text.length;
    if (this.characters > MAX_HELD_CHARACTERS) throw fileRefusal('tooManyNames');
    this.entries.set(key, value);
  }

  [Symbol.iterator](): Iterator<[Key, Value]> {
    return this.entries[Symbol.iterator]();
  }
}
