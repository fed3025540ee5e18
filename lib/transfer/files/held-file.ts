import { CHUNK_BYTES } from './stored-file';

/** Reads as a `StoredFile` does, for an upload that must not touch the disk. */
export class HeldFile {
  readonly size: number;

  constructor(readonly bytes: Buffer) {
    this.size = bytes.length;
  }

  async read(position: number, length: number): Promise<Buffer> {
    return this.bytes.subarray(position, position + length);
  }

  async *chunks(start = 0, end = this.size): AsyncGenerator<Buffer> {
    for (let position = start; position < end; position += CHUNK_BYTES) {
      yield await this.read(position, Math.min(CHUNK_BYTES, end - position));
    }
  }
}
