import type { VisitStorage } from '@/lib/tracker/stored-state';

/** One simulated browser's `localStorage`. */
export class BrowserStorage implements VisitStorage {
  private readonly entries = new Map<string, string>();

  getItem(key: string): string | null {
    return this.entries.get(key) ?? null;
  }

  setItem(key: string, value: string): void {
    this.entries.set(key, value);
  }

  removeItem(key: string): void {
    this.entries.delete(key);
  }
}
