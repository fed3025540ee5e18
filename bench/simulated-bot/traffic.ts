/** A simulated bot that buys ads and sells for Stars and dollars. Each day gives what is sent, and notes its truth. */
import { seededRandom, skewed, weighted, type Random, type Weights } from '@/lib/demo/random';
import { MS_PER_DAY } from '@/lib/protocol/day';
import type { Truth } from './truth';

interface Source {
  channel?: string;
  /** The share who do nothing after /start. */
  leavesAtOnce: number;
  /** The chances on each day of leaving for good, and of paying on a day of use. */
  leaves: number;
  pays: number;
}

/** Weighted by their shares of new users. The last is a small channel in any bot. */
const SOURCES: Weights<Source> = [
  [{ leavesAtOnce: 0.2, leaves: 0.05, pays: 0.02 }, 40],
  [{ channel: 'good', leavesAtOnce: 0.1, leaves: 0.03, pays: 0.05 }, 22],
  [{ channel: 'poor', leavesAtOnce: 0.8, leaves: 0.2, pays: 0.005 }, 28],
  [{ channel: 'blog', leavesAtOnce: 0.3, leaves: 0.06, pays: 0.02 }, 8],
  [{ channel: 'forum', leavesAtOnce: 0.3, leaves: 0.06, pays: 0.02 }, 1.8],
  [{ channel: 'friend', leavesAtOnce: 0.2, leaves: 0.04, pays: 0.03 }, 0.2],
];
export const CHANNELS = SOURCES.flatMap(([{ channel }]) => channel ?? []);
export const CHANNEL_PREFIX = 'src_';
/** Of each channel, in dollars. */
export const DAILY_COST = 40;

/** These three keep the number of daily users about level. */
const NEW_EACH_DAY = 0.171;
const USERS_AT_FIRST = 2.5;
const COMES_ON_A_DAY = 0.4;

const COMMANDS = ['/help', '/buy', '/settings', '/search', '/top', '/invite'];
const LANGUAGES = ['en', 'ru', 'zh-hans', 'es', 'fa'];
const FIRST_ID = 5_000_000_000;

interface Person {
  number: number;
  source: Source;
  hasCome: boolean;
}

export interface DayOfTraffic {
  updates: object[];
  events: object[];
}

export class SimulatedBot {
  private readonly random: Random;
  private staying: Person[];
  private people = 0;
  private lastId = 0;
  private day = 0;
  private sent: DayOfTraffic = { updates: [], events: [] };

  constructor(
    private readonly dailyUsers: number,
    seed: number,
    private readonly truth: Truth,
  ) {
    this.random = seededRandom(seed);
    this.staying = Array.from({ length: dailyUsers * USERS_AT_FIRST }, () => this.newPerson());
  }

  /** Call with consecutive days. */
  live(day: number): DayOfTraffic {
    this.day = day;
    this.sent = { updates: [], events: [] };
    this.staying = this.staying.filter(({ source }) => !this.happens(source.leaves));
    for (const person of this.staying) if (this.happens(COMES_ON_A_DAY)) this.comeBack(person);
    for (let count = 0; count < this.dailyUsers * NEW_EACH_DAY; count++) this.arrive(this.newPerson());
    return this.sent;
  }

  private happens(chance: number): boolean {
    return this.random() < chance;
  }

  private newPerson(): Person {
    return { number: this.people++, source: weighted(this.random, SOURCES), hasCome: false };
  }

  private note({ number }: Person, ...names: string[]): void {
    for (const name of names) this.truth.addUser(name, this.day, number);
  }

  private arrive(person: Person): void {
    this.start(person, person.source);
    if (this.happens(person.source.leavesAtOnce)) return;
    this.use(person);
    this.staying.push(person);
  }

  /** Now and then someone who has the bot already follows an ad for it. */
  private comeBack(person: Person): void {
    if (this.happens(0.01)) this.start(person, weighted(this.random, SOURCES));
    this.use(person);
  }

  private start(person: Person, { channel }: Source): void {
    if (channel) this.note(person, `channel:${channel}`, ...(person.hasCome ? [] : [`new:${channel}`]));
    this.note(person, 'command:/start');
    this.message(person, { text: channel ? `/start ${CHANNEL_PREFIX}${channel}` : '/start' });
  }

  private use(person: Person): void {
    const command = this.happens(0.5) && COMMANDS[skewed(this.random, COMMANDS.length)];
    this.note(person, 'beyondStart', ...(command ? [`command:${command}`] : []));
    this.message(person, { text: command || 'hello' });
    if (!this.happens(person.source.pays * 3)) return;
    this.event(person, 'checkout');
    if (!this.happens(1 / 3)) return;
    if (this.happens(0.7)) this.payStars(person);
    else this.payDollars(person);
  }

  private notePayment(person: Person, currency: string, minor: number): void {
    this.note(person, 'paid', `paid:${currency}`);
    this.truth.add(`amount:${currency}`, this.day, minor);
    this.truth.add(`payments:${currency}`, this.day, 1);
  }

  private payStars(person: Person): void {
    const payment = { currency: 'XTR', total_amount: 50 + 25 * skewed(this.random, 20) };
    this.notePayment(person, 'XTR', payment.total_amount);
    this.message(person, { successful_payment: payment });
    if (!this.happens(0.05)) return;
    this.truth.add('refunded:XTR', this.day, payment.total_amount);
    this.message(person, { refunded_payment: payment });
  }

  private payDollars(person: Person): void {
    const cents = 199 + 310 * skewed(this.random, 10);
    const { channel } = person.source;
    this.notePayment(person, 'USD', cents);
    if (channel) {
      this.note(person, `paid:from:${channel}`);
      this.truth.add(`amount:USD:${channel}`, this.day, cents);
    }
    this.event(person, 'purchase', { amount: cents / 100, currency: 'USD', fromChannel: channel });
  }

  private someTime(): number {
    return Math.floor(((this.day + this.random()) * MS_PER_DAY) / 1_000);
  }

  /** One in fifty is delivered twice. */
  private deliver(list: object[], item: object): void {
    list.push(item);
    if (this.happens(0.02)) list.push(item);
  }

  private message(person: Person, content: object): void {
    const id = FIRST_ID + person.number;
    const language = LANGUAGES[Math.floor(Math.sqrt(person.number % LANGUAGES.length ** 2))];
    this.note(person, 'all', 'kind:message', `language:${language}`, ...(person.hasCome ? [] : ['new']));
    person.hasCome = true;
    const from = { id, is_bot: false, language_code: language };
    const message = { date: this.someTime(), from, chat: { id, type: 'private' }, ...content };
    this.deliver(this.sent.updates, { update_id: ++this.lastId, message });
  }

  private event(person: Person, kind: string, money: object = {}): void {
    this.note(person, `kind:${kind}`);
    const user = FIRST_ID + person.number;
    this.deliver(this.sent.events, { updateId: ++this.lastId, user, kind, at: this.someTime(), ...money });
  }
}
