/**
 * Redis's bytes for a sketch. A 16-byte header holds `HYLL`, the encoding, and a cached count whose top bit marks it
 * stale. Dense packs six bits a register, lowest bit first. Sparse is a list of runs:
 *
 *   00xxxxxx           1 to 64 zeros
 *   01xxxxxx xxxxxxxx  1 to 16,384 zeros
 *   1vvvvvxx           1 to 4 registers of one value from 1 to 32
 */
import { emptyRegisters, MAX_RANK, mergeRegisters, REGISTER_COUNT, type Hit, type Registers } from './registers';

const MAGIC = Buffer.from('HYLL');
const HEADER_BYTES = 16;
const DENSE = 0;
const SPARSE = 1;
const DENSE_BYTES = HEADER_BYTES + (REGISTER_COUNT * 6) / 8;
/** Redis's default for `hll-sparse-max-bytes`. */
const SPARSE_MAX_BYTES = 3_000;
const SPARSE_MAX_RANK = 32;

export class SketchError extends Error {}

function raise(registers: Registers, index: number, rank: number): void {
  if (rank > (registers[index] as number)) registers[index] = rank;
}

function mergeDense(registers: Registers, bytes: Uint8Array): void {
  if (bytes.length !== DENSE_BYTES) throw new SketchError(`A dense sketch has ${DENSE_BYTES} bytes.`);
  for (let offset = HEADER_BYTES, index = 0; offset < DENSE_BYTES; offset += 3) {
    let four = (bytes[offset] as number) | ((bytes[offset + 1] as number) << 8) | ((bytes[offset + 2] as number) << 16);
    for (const end = index + 4; index < end; index++, four >>= 6) {
      if ((four & 63) > MAX_RANK) throw new SketchError('A register holds a value that no hash gives.');
      raise(registers, index, four & 63);
    }
  }
}

function mergeSparse(registers: Registers, bytes: Uint8Array): void {
  let index = 0;
  for (let offset = HEADER_BYTES; offset < bytes.length && index <= REGISTER_COUNT; offset++) {
    const byte = bytes[offset] as number;
    if (byte & 0x80) {
      for (const end = index + (byte & 3) + 1; index < end; index++) raise(registers, index, ((byte >> 2) & 31) + 1);
    } else if (byte & 0x40) {
      if (++offset === bytes.length) throw new SketchError('A sparse sketch ends in the middle of a run.');
      index += (((byte & 63) << 8) | (bytes[offset] as number)) + 1;
    } else index += byte + 1;
  }
  if (index !== REGISTER_COUNT) throw new SketchError(`A sparse sketch must cover ${REGISTER_COUNT} registers.`);
}

/** The union of `sketches`. Throws `SketchError` for bytes that are no sketch. */
export function decodeSketch(...sketches: Uint8Array[]): Registers {
  const registers = emptyRegisters();
  for (const bytes of sketches) {
    if (bytes.length < HEADER_BYTES || MAGIC.compare(bytes, 0, MAGIC.length)) {
      throw new SketchError('These bytes are not a HyperLogLog sketch.');
    }
    if (bytes[4] === DENSE) mergeDense(registers, bytes);
    else if (bytes[4] === SPARSE) mergeSparse(registers, bytes);
    else throw new SketchError('The sketch has an unknown encoding.');
  }
  return registers;
}

function withHeader(size: number, encoding: number): Buffer {
  const bytes = Buffer.alloc(size);
  MAGIC.copy(bytes);
  bytes[4] = encoding;
  bytes[HEADER_BYTES - 1] = 0x80;
  return bytes;
}

function encodeSparse(registers: Registers): Buffer | undefined {
  const bytes = withHeader(SPARSE_MAX_BYTES, SPARSE);
  let offset = HEADER_BYTES;
  for (let index = 0; index < REGISTER_COUNT;) {
    const rank = registers[index] as number;
    if (rank > SPARSE_MAX_RANK || offset + 2 > SPARSE_MAX_BYTES) return undefined;
    const start = index;
    const limit = rank ? Math.min(index + 4, REGISTER_COUNT) : REGISTER_COUNT;
    while (index < limit && registers[index] === rank) index++;
    const extra = index - start - 1;
    if (rank) bytes[offset++] = 0x80 | ((rank - 1) << 2) | extra;
    else if (extra < 64) bytes[offset++] = extra;
    else offset = bytes.writeUInt16BE(0x4000 | extra, offset);
  }
  return bytes.subarray(0, offset);
}

function encodeDense(registers: Registers): Buffer {
  const bytes = withHeader(DENSE_BYTES, DENSE);
  for (let index = 0, offset = HEADER_BYTES; index < REGISTER_COUNT; index += 4) {
    let four = 0;
    for (let place = 0; place < 4; place++) four |= (registers[index + place] as number) << (6 * place);
    offset = bytes.writeUIntLE(four, offset, 3);
  }
  return bytes;
}

export function encodeSketch(registers: Registers): Buffer {
  return encodeSparse(registers) ?? encodeDense(registers);
}

function addToDense(bytes: Uint8Array, hits: readonly Hit[]): Buffer | undefined {
  const copy = Buffer.from(bytes);
  let hasChanged = false;
  for (const { index, rank } of hits) {
    const offset = HEADER_BYTES + (index >> 2) * 3;
    const shift = (index & 3) * 6;
    const four = copy.readUIntLE(offset, 3);
    if (rank <= ((four >> shift) & 63)) continue;
    copy.writeUIntLE((four & ~(63 << shift)) | (rank << shift), offset, 3);
    hasChanged = true;
  }
  return hasChanged ? copy : undefined;
}

/**
 * The bytes of a sketch that this module wrote, or of an empty one, with the hits added. Undefined where no register
 * changed. A dense sketch is not unpacked, as a batch touches few of its registers.
 */
export function addToSketch(bytes: Uint8Array | undefined, hits: readonly Hit[]): Buffer | undefined {
  if (bytes?.length === DENSE_BYTES && bytes[4] === DENSE) return addToDense(bytes, hits);
  const registers = bytes ? decodeSketch(bytes) : emptyRegisters();
  const raising = hits.filter(({ index, rank }) => rank > (registers[index] as number));
  for (const { index, rank } of raising) raise(registers, index, rank);
  return raising.length ? encodeSketch(registers) : undefined;
}

/** As `addToSketch`, for the registers of another sketch. */
export function mergeIntoSketch(bytes: Uint8Array | undefined, from: Registers): Buffer | undefined {
  const registers = bytes ? decodeSketch(bytes) : emptyRegisters();
  return mergeRegisters(registers, from) ? encodeSketch(registers) : undefined;
}
