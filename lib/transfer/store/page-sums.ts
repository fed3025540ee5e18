import { hash as digest, randomUUID } from 'node:crypto';
import Sqlite from 'better-sqlite3';

/** Stands for the day of totals that have none. */
export const UNDATED = -1;

const CACHE_KIB = 24 * 1024;

/**
 * Sums by day and page, in a private SQLite file that has no name and goes when it is closed. Memory use is then the
 * same for a file of any size, whatever the order of its rows. This is not the site's database.
 */
export class PageSums {
  private readonly scratch = new Sqlite('');
  private readonly salt = randomUUID();
  private readonly addCounts: Sqlite.Statement;
  private readonly addPage: Sqlite.Statement;
  private readonly addVisit: Sqlite.Statement;

  constructor() {
    this.scratch.exec(`
      PRAGMA cache_size = -${CACHE_KIB};
      CREATE TABLE counts (day INT, hash INT, views INT, visitors INT, PRIMARY KEY (day, hash)) WITHOUT ROWID;
      CREATE TABLE pages (hash INTEGER PRIMARY KEY, path TEXT, views INT);
      CREATE TABLE visits (day INT, visitor INT, hash INT, PRIMARY KEY (day, visitor, hash)) WITHOUT ROWID;
      BEGIN`);
    this.addCounts = this.scratch.prepare(`INSERT INTO counts VALUES (?, ?, ?, ?)
      ON CONFLICT DO UPDATE SET views = views + excluded.views, visitors = visitors + excluded.visitors`);
    this.addPage = this.scratch.prepare(
      'INSERT INTO pages VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET views = views + excluded.views',
    );
    this.addVisit = this.scratch.prepare('INSERT OR IGNORE INTO visits VALUES (?, ?, ?)');
  }

  add(day: number, hash: number, views: number, visitors: number): void {
    this.addCounts.run(day, hash, views, visitors);
  }

  name(hash: number, path: string, views: number): void {
    this.addPage.run(hash, path, views);
  }

  /** A stand-in for a session id, under a salt that is dropped with this object. */
  visitorOf(session: string): number {
    return parseInt(digest('sha1', this.salt + session).slice(0, 13), 16);
  }

  isFirstVisit(day: number, visitor: number, hash: number): boolean {
    return this.addVisit.run(day, visitor, hash).changes > 0;
  }

  private rows<Row>(query: string, ...params: number[]): IterableIterator<Row> {
    return this.scratch
      .prepare(query)
      .raw()
      .iterate(...params) as IterableIterator<Row>;
  }

  dated(): Iterable<[day: number, hash: number, views: number, visitors: number]> {
    return this.rows('SELECT * FROM counts WHERE day > ?', UNDATED);
  }

  undated(fromHash: number, toHash: number): Iterable<[hash: number, views: number, visitors: number]> {
    const query = 'SELECT hash, views, visitors FROM counts WHERE day = ? AND hash BETWEEN ? AND ?';
    return this.rows(query, UNDATED, fromHash, toHash);
  }

  /** Every named page, with its totals without dates. */
  pages(): Iterable<[hash: number, path: string, views: number | null, visitors: number | null]> {
    const query = `SELECT p.hash, p.path, c.views, c.visitors FROM pages p
      LEFT JOIN counts c ON c.day = ? AND c.hash = p.hash ORDER BY p.hash`;
    return this.rows(query, UNDATED);
  }

  topPages(limit: number): [path: string, views: number][] {
    return [...this.rows<[string, number]>('SELECT path, views FROM pages ORDER BY views DESC, path LIMIT ?', limit)];
  }

  pageCount(): number {
    return this.scratch.prepare('SELECT COUNT(*) FROM pages').pluck().get() as number;
  }

  datedCount(): number {
    return this.scratch.prepare('SELECT COUNT(*) FROM counts WHERE day > ?').pluck().get(UNDATED) as number;
  }

  /** The views of a day's pages, and the visitors of its busiest one. */
  ofDay(day: number): { views: number; visitors: number } {
    const query = `SELECT COALESCE(SUM(views), 0) AS views, COALESCE(MAX(visitors), 0) AS visitors
      FROM counts WHERE day = ?`;
    return this.scratch.prepare(query).get(day) as { views: number; visitors: number };
  }

  close(): void {
    this.scratch.close();
  }
}
