/** What really happened in a simulation: exact sets of users and exact sums, made without any of Footfall's counting. */
import { daysOf, type DayRange } from '@/lib/common/calendar';
import { addTo, entryOf, sum } from '@/lib/common/lists';

export type Users = ReadonlySet<number>;

export function inBoth(first: Users, second: Users): number[] {
  return [...first].filter((user) => second.has(user));
}

export class Truth {
  private readonly members = new Map<string, number[]>();
  private readonly totals = new Map<string, number>();

  addUser(name: string, day: number, user: number): void {
    entryOf(this.members, `${day} ${name}`, () => []).push(user);
  }

  add(name: string, day: number, amount: number): void {
    addTo(this.totals, `${day} ${name}`, amount);
  }

  users(name: string, range: DayRange): Users {
    const users = new Set<number>();
    for (const day of daysOf(range)) for (const user of this.members.get(`${day} ${name}`) ?? []) users.add(user);
    return users;
  }

  total(name: string, range: DayRange): number {
    return sum(daysOf(range), (day) => this.totals.get(`${day} ${name}`) ?? 0);
  }
}
