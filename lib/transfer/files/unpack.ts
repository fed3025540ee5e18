import { crc32, createInflateRaw } from 'node:zlib';
import { fromFdPromise, getFileNameLowLevel, type Entry, type ZipFile } from 'yauzl';
import { isRequestError } from '@/lib/common/errors';
import { MAX_UNPACKED_BYTES, MAX_ZIP_ENTRIES } from '@/lib/transfer/limits';
import { refusal } from '@/lib/transfer/refusal';
import { gunzipped, isGzip, through, withinSize, ZLIB_OPTIONS } from './compression';
import type { StoredFile } from './stored-file';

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
const TABLE_NAME = /\.(csv|tsv|txt)(\.gz)?$/i;
/** Finder adds a hidden twin of every file. */
const HIDDEN_NAME = /(^|\/)(__MACOSX\/|\.[^/]*$)/;
const WORKBOOK_NAME = /^(xl\/workbook\.|content\.xml$|Index\/.*\.iwa$)/;
const OLD_WORKBOOK_MAGIC = 'd0cf11e0';

function workbookRefusal(name: string): Error {
  return refusal('workbook', `${name} is a workbook. Save the sheet as CSV, and import that.`);
}

async function* reported(chunks: AsyncIterable<Buffer>, onRead?: (bytes: number) => void): AsyncGenerator<Buffer> {
  for await (const chunk of chunks) {
    onRead?.(chunk.length);
    yield chunk;
  }
}

/** Each member may be read twice, so the limit is on the sum of the members' furthest readings. */
function sizeLimiter(maxBytes: number): (member: Member) => Member {
  let total = 0;
  return (member) => {
    let furthest = 0;
    return {
      ...member,
      async *read(onRead) {
        const others = total - furthest;
        const used = { bytes: others };
        for await (const chunk of withinSize(member.read(onRead), maxBytes, used)) {
          total += Math.max(0, used.bytes - others - furthest);
          furthest = Math.max(furthest, used.bytes - others);
          yield chunk;
        }
      },
    };
  };
}

function ungzipped(member: Member): Member {
  return { ...member, read: (onRead) => gunzipped(member.read(onRead), member.name) };
}

async function zipMember(file: StoredFile, zip: ZipFile, entry: Entry, name: string): Promise<Member> {
  if (entry.isEncrypted() || ![STORED, DEFLATED].includes(entry.compressionMethod)) {
    throw refusal(
      'damaged_file',
      `${name} has a password or an unusual compression. Unpack the zip and pack it again.`,
    );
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
      if (checksum !== entry.crc32) throw refusal('damaged_file', `${name} is damaged: its checksum is wrong.`);
    },
  };
  return /\.gz$/i.test(name) ? ungzipped(member) : member;
}

async function zipMembers(file: StoredFile, zipName: string, maxBytes: number): Promise<Member[]> {
  // Names are only shown, never used as paths, so the library need not vet them.
  const zip = await fromFdPromise(file.fd, { autoClose: false, decodeStrings: false });
  if (zip.entryCount > MAX_ZIP_ENTRIES) {
    throw refusal('file_too_large', `${zipName} holds more than ${MAX_ZIP_ENTRIES} files.`);
  }
  const members = [];
  let declaredBytes = 0;
  for await (const entry of zip.eachEntry()) {
    const path = getFileNameLowLevel(entry.generalPurposeBitFlag, entry.fileNameRaw, entry.extraFields, false);
    if (WORKBOOK_NAME.test(path)) throw workbookRefusal(zipName);
    if (!TABLE_NAME.test(path) || HIDDEN_NAME.test(path)) continue;
    declaredBytes += entry.uncompressedSize;
    if (declaredBytes > maxBytes) throw refusal('file_too_large', `The file unpacks to more than ${maxBytes} bytes.`);
    members.push(await zipMember(file, zip, entry, shortName(path)));
  }
  if (!members.length) throw refusal('unknown_format', `${zipName} holds no CSV file.`);
  return members;
}

/** A file's name without its folder, fit for messages and records. */
export function shortName(path: string): string {
  const name = path.split(/[/\\]/).at(-1) ?? '';
  return [...name.replace(/\p{Cc}|\p{Cs}/gu, '')].slice(-120).join('');
}

/** The tables in an upload. Its packing is told from its first bytes, not from its name. */
export async function unpack(file: StoredFile, name: string, maxBytes = MAX_UNPACKED_BYTES): Promise<Member[]> {
  const head = await file.read(0, 4);
  const limited = sizeLimiter(maxBytes);
  if (head.toString('hex') === OLD_WORKBOOK_MAGIC) throw workbookRefusal(name);
  if (/^504b0(304|506)$/.test(head.toString('hex'))) {
    const members = await zipMembers(file, name, maxBytes).catch((error: unknown) => {
      if (isRequestError(error)) throw error;
      throw refusal('damaged_file', `${name} is a damaged zip, or was cut short.`);
    });
    return members.map(limited);
  }
  const whole: Member = { name, storedBytes: file.size, read: (onRead) => reported(file.chunks(), onRead) };
  return [limited(isGzip(head) ? ungzipped(whole) : whole)];
}
