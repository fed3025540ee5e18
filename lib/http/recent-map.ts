import { MS_PER_MINUTE } from '@/lib/common/clock';

/**
 * Where addresses and user agents are held. It has two generations, and the older is dropped each minute or when the
 * newer is full. So it never exceeds `capacity`, and an entry is gone within two minutes even if nothing else happens,
 * which an LRU cache does not promise.
 */
export class RecentMap<Value> {
  private newer = new Map<string, Value>();
  private older = new Map<string, Value>();
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly capacity: number) {}

  get size(): number {
    return this.newer.size + this.older.size;
  }

  get(key: string): Value | undefined {
    return this.newer.get(key) ?? this.older.get(key);
  }

  set(key: string, value: Value): void {
    if (this.newer.size >= this.capacity / 2) this.age();
    this.newer.set(key, value);
    this.timer ??= this.ageLater();
  }

  private ageLater(): NodeJS.Timeout {
    return setTimeout(() => this.age(), MS_PER_MINUTE).unref();
  }

  private age(): void {
    clearTimeout(this.timer);
    this.older = this.newer;
    this.newer = new Map();
    this.timer = this.older.size ? this.ageLater() : undefined;
  }
}
