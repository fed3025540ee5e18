import { Readable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { crc32, createInflateRaw } from 'node:zlib';
import { fromBufferPromise, fromFdPromise, getFileNameLowLevel, type Entry, type ZipFile } from 'yauzl';
import { isRequestError } from '@/lib/common/errors';
import { MAX_ZIP_ENTRIES, maxUnpackedBytes } from '@/lib/transfer/limits';
import { gunzipped, isGzip, through, withinSize, ZLIB_OPTIONS } from './compression';
import { fileRefusal } from './file-refusals';
import { HeldFile } from './held-file';
import type { StoredFile } from './stored-file';

type Upload = StoredFile | HeldFile;

/** A plain or gzipped file, or one entry of a zip. */
export interface Member {
  name: string;
  /** As stored, which is what `onRead` counts. */
  storedBytes: number;
  /** Starts from the beginning each time. */
  read(onRead?: (storedBytes: number) => void): AsyncIterable<Buffer>;
}

const STORED = 0;
const DEFLATED = 8;
const TABLE_NAME = /\.(csv|tsv|txt|jsonl?|ndjson)(\.gz)?$/i;
/** Finder adds a hidden twin of every file. */
const HIDDEN_NAME = /(^|\/)(__MACOSX\/|\.[^/]*$)/;
const WORKBOOK_NAME = /^(xl\/workbook\.|content\.xml$|Index\/.*\.iwa$)/;
const OLD_WORKBOOK_MAGIC = 'd0cf11e0';
/** How SQLite's file and the dumps of sqlite3, pg_dump and mysqldump begin. Their CREATE TABLE would pass for a header. */
const DATABASE =
  /^(SQLite format 3|PRAGMA foreign_keys=|PGDMP|--\s+-- PostgreSQL database dump|(\/\*.*\n)?-- (MySQL|MariaDB) dump)/;

async function* reported(chunks: AsyncIterable<Buffer>, onRead?: (bytes: number) => void): AsyncGenerator<Buffer> {
  for await (const chunk of chunks) {
    onRead?.(chunk.length);
    yield chunk;
  }
}

/** Unpacking is quick beside parsing, so a file that is damaged or too large is found out by unpacking it once first. */
async function checked(members: Member[], maxBytes: number): Promise<Member[]> {
  const everything = async function* (): AsyncGenerator<Buffer> {
    for (const member of members) yield* member.read();
  };
  await finished(Readable.from(withinSize(everything(), maxBytes)).resume());
  return members;
}

function ungzipped(member: Member): Member {
  return { ...member, read: (onRead) => gunzipped(member.read(onRead), member.name) };
}

async function zipMember(file: Upload, zip: ZipFile, entry: Entry, name: string): Promise<Member> {
  if (entry.isEncrypted() || ![STORED, DEFLATED].includes(entry.compressionMethod)) {
    throw fileRefusal('lockedZip', { file: name });
  }
  const { fileDataStart } = await zip.readLocalFileHeaderPromise(entry, { minimal: true });
  const member: Member = {
    name,
    storedBytes: entry.compressedSize,
    // Read here, as the library checks no checksum.
    async *read(onRead) {
      const stored = reported(file.chunks(fileDataStart, fileDataStart + entry.compressedSize), onRead);
      const isStored = entry.compressionMethod === STORED;
      let checksum = 0;
      for await (const chunk of isStored ? stored : through(stored, createInflateRaw(ZLIB_OPTIONS), name)) {
        checksum = crc32(chunk, checksum);
        yield chunk;
      }
      if (checksum !== entry.crc32) throw fileRefusal('wrongChecksum', { file: name });
    },
  };
  return /\.gz$/i.test(name) ? ungzipped(member) : member;
}

async function zipMembers(file: Upload, zipName: string): Promise<Member[]> {
  // Names are only shown, never used as paths, so the library need not vet them.
  const options = { autoClose: false, decodeStrings: false };
  const zip = await (file instanceof HeldFile
    ? fromBufferPromise(file.bytes, options)
    : fromFdPromise(file.fd, options));
  if (zip.entryCount > MAX_ZIP_ENTRIES) {
    throw fileRefusal('tooManyFiles', { file: zipName, max: MAX_ZIP_ENTRIES });
  }
  const members = [];
  for await (const entry of zip.eachEntry()) {
    const path = getFileNameLowLevel(entry.generalPurposeBitFlag, entry.fileNameRaw, entry.extraFields, false);
    if (WORKBOOK_NAME.test(path)) throw fileRefusal('workbook', { file: zipName });
    if (!TABLE_NAME.test(path) || HIDDEN_NAME.test(path)) continue;
    members.push(await zipMember(file, zip, entry, shortName(path)));
  }
  if (!members.length) throw fileRefusal('noTableInZip', { file: zipName });
  return members;
}

/** A file's name without its folder, fit for messages and records. */
export function shortName(path: string): string {
  const name = path.split(/[/\\]/).at(-1) ?? '';
  return [...name.replace(/\p{Cc}|\p{Cs}/gu, '')].slice(-120).join('');
}

async function isDatabase(member: Member): Promise<boolean> {
  for await (const chunk of member.read()) return DATABASE.test(chunk.toString('latin1', 0, 256));
  return false;
}

/** The tables in an upload. Its packing is told from its first bytes, not from its name. */
export async function unpack(file: Upload, name: string, maxBytes = maxUnpackedBytes(file.size)): Promise<Member[]> {
  const head = await file.read(0, 4);
  if (head.toString('hex') === OLD_WORKBOOK_MAGIC) throw fileRefusal('workbook', { file: name });
  if (/^504b0(304|506)$/.test(head.toString('hex'))) {
    const members = await zipMembers(file, name).catch((error: unknown) => {
      if (isRequestError(error)) throw error;
      throw fileRefusal('damagedZip', { file: name });
    });
    return checked(members, maxBytes);
  }
  const whole: Member = { name, storedBytes: file.size, read: (onRead) => reported(file.chunks(), onRead) };
  const plain = isGzip(head) ? ungzipped(whole) : whole;
  if (await isDatabase(plain)) throw fileRefusal('database', { file: name });
  return isGzip(head) ? checked([plain], maxBytes) : [plain];
}
