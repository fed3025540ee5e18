/**
 * A dump is first loaded into a scratch database built by the migrations it names, which then takes the later ones.
 * So all of it has been checked, and brought up to date, before the real database is touched.
 */
import Sqlite from 'better-sqlite3';
import type { SqlValue } from '@/lib/db/database';
import { migrations as shippedMigrations } from '@/lib/db/generated/migrations';
import type { Migration } from '@/lib/db/migration';
import { sqliteReader, type Snapshot } from '@/lib/db/snapshot';
import { insertSql } from '@/lib/db/sql-text';
import { applyMigrations } from '@/lib/db/sqlite-migrate';
import { tablesIn, type Column, type TypedTable } from '@/lib/db/tables';
import { gunzipped, isGzip, withinSize } from '@/lib/transfer/files/compression';
import type { StoredFile } from '@/lib/transfer/files/stored-file';
import { MAX_DUMP_LINE_BYTES } from '@/lib/transfer/limits';
import { quoted, refusal } from '@/lib/transfer/refusal';
import { markRemovalDone, removeUnsafeNames, storeOfFile } from '@/lib/transfer/store/unsafe-names';
import { endLine, envelope, FORMAT_VERSION, fromJson, manifest, SIGNATURE, tableLine, type Manifest } from './format';

export interface Dump {
  manifest: Manifest;
  /** Its rows, in today's tables. */
  rows: Snapshot;
}

export interface DumpOptions {
  maxBytes?: number;
  /** Throws to refuse the file before its rows are read. */
  accept?(manifest: Manifest): void;
  migrations?: readonly Migration[];
}

const NEWLINE = 10;

/** Plain too, as some browsers unpack what they download. */
async function unpacked(file: StoredFile): Promise<AsyncIterable<Buffer>> {
  return isGzip(await file.read(0, 2)) ? gunzipped(file.chunks(), 'The file') : file.chunks();
}

export async function isDump(file: StoredFile): Promise<boolean> {
  for await (const chunk of await unpacked(file)) return chunk.toString('latin1', 0, SIGNATURE.length) === SIGNATURE;
  return false;
}

async function* linesOf(chunks: AsyncIterable<Buffer>): AsyncGenerator<string[]> {
  let rest: Buffer = Buffer.alloc(0);
  for await (const chunk of chunks) {
    const bytes = Buffer.concat([rest, chunk]);
    const end = bytes.lastIndexOf(NEWLINE);
    rest = bytes.subarray(end + 1);
    if (rest.length > MAX_DUMP_LINE_BYTES) throw refusal('damaged_file', 'The file is damaged: a line is too long.');
    if (end >= 0) yield bytes.toString('utf8', 0, end).split('\n');
  }
  if (rest.length) yield [rest.toString()];
}

class Loader {
  private lineNumber = 0;
  private rowCount = 0;
  private isEnded = false;
  private manifest: Manifest | undefined;
  private tables: TypedTable[] = [];
  private current: { name: string; columns: Column[]; insert: Sqlite.Statement } | undefined;

  constructor(
    private readonly scratch: Sqlite.Database,
    private readonly migrations: readonly Migration[],
    private readonly accept: DumpOptions['accept'],
  ) {}

  private damaged(problem: string): Error {
    return refusal('damaged_file', `The file is damaged at line ${this.lineNumber}: ${problem}.`);
  }

  take(text: string): void {
    this.lineNumber++;
    if (this.isEnded) throw this.damaged('it goes on after its end');
    let value: unknown;
    try {
      value = JSON.parse(text);
    } catch {
      throw this.damaged('the line is not JSON');
    }
    if (!this.manifest) return this.start(value);
    if (Array.isArray(value)) return this.addRow(value);
    const end = endLine.safeParse(value).data;
    if (!end) return this.startTable(value);
    if (end.rows !== this.rowCount) throw this.damaged(`${end.rows} rows were written, and ${this.rowCount} are here`);
    this.isEnded = true;
  }

  private start(value: unknown): void {
    const newer = (what: string): Error =>
      refusal(
        'newer_version',
        `The file is from a newer Footfall (${what}). Nothing was changed. Upgrade Footfall first.`,
      );
    const version = envelope.safeParse(value).data?.version;
    if (version && version > FORMAT_VERSION) throw newer(`format ${version}`);
    this.manifest = manifest.safeParse(value).data;
    if (!version || !this.manifest) throw this.damaged('its manifest cannot be read');
    const unknown = this.manifest.migrations.find((name, index) => name !== this.migrations[index]?.name);
    if (unknown !== undefined) throw newer(`migration ${quoted(unknown)}`);
    this.accept?.(this.manifest);
    applyMigrations(this.scratch, this.migrations.slice(0, this.manifest.migrations.length));
    this.tables = tablesIn(this.scratch);
    this.scratch.exec('BEGIN');
  }

  private startTable(value: unknown): void {
    const heading = tableLine.safeParse(value).data;
    const table = this.tables.find(({ name }) => name === heading?.table);
    if (!heading || !table)
      throw this.damaged(heading ? `there is no table ${quoted(heading.table)}` : 'the line is unknown');
    const columns = [...new Set(heading.columns)].flatMap((name) =>
      table.columns.filter((column) => column.name === name),
    );
    if (columns.length !== heading.columns.length || columns.length !== table.columns.length) {
      throw this.damaged(`these are not the columns of ${table.name}`);
    }
    const insert = this.scratch.prepare(
      insertSql(
        table.name,
        columns.map(({ name }) => name),
      ),
    );
    this.current = { name: table.name, columns, insert };
  }

  private addRow(cells: unknown[]): void {
    if (cells.length !== this.current?.columns.length) throw this.damaged('the row does not fit its table');
    const { name, columns, insert } = this.current;
    const values = columns.map((column, index): SqlValue => {
      const value = fromJson(column, cells[index]);
      if (value === undefined) throw this.damaged(`${name}.${column.name} has a value of the wrong kind`);
      return value;
    });
    try {
      insert.run(values);
    } catch (error) {
      if (!(error as NodeJS.ErrnoException).code?.startsWith('SQLITE_CONSTRAINT')) throw error;
      throw this.damaged(`a row of ${name} repeats a key, or refers to a row that is missing`);
    }
    this.rowCount++;
  }

  finish(): Manifest {
    if (!this.manifest || !this.isEnded) throw refusal('damaged_file', 'The file was cut short.');
    this.scratch.exec('COMMIT');
    applyMigrations(this.scratch, this.migrations.slice(this.manifest.migrations.length));
    return this.manifest;
  }
}

export async function withDump<Result>(
  file: StoredFile,
  { maxBytes = Infinity, accept, migrations = shippedMigrations }: DumpOptions,
  work: (dump: Dump) => Promise<Result>,
): Promise<Result> {
  if (!(await isDump(file))) throw refusal('not_an_archive', 'The file is not a Footfall archive or backup.');
  // An empty name gives a temporary file that goes when it is closed.
  const scratch = new Sqlite('');
  try {
    const loader = new Loader(scratch, migrations, accept);
    for await (const lines of linesOf(withinSize(await unpacked(file), maxBytes))) {
      for (const text of lines) loader.take(text);
    }
    const found = loader.finish();
    // Whatever its version: an instance that was not yet upgraded may have stored such names beside one that was.
    const store = storeOfFile(scratch);
    await removeUnsafeNames(store);
    await markRemovalDone(store);
    return await work({ manifest: found, rows: sqliteReader(scratch) });
  } finally {
    scratch.close();
  }
}
