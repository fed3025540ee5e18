import { open, rm, type FileHandle } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { newSecret } from '@/lib/common/secrets';

export const CHUNK_BYTES = 64 * 1024;

/** A file that can be read several times, and in parts. */
export class StoredFile {
  private constructor(
    private readonly handle: FileHandle,
    readonly size: number,
  ) {}

  static async open(path: string): Promise<StoredFile> {
    const handle = await open(path);
    return new StoredFile(handle, (await handle.stat()).size);
  }

  /**
   * Keeps `chunks` in a temporary file that has no name, so that it is gone once closed, even by a crash. Other
   * counters' exports hold session ids, which must not outlive the import.
   */
  static async spool(chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>): Promise<StoredFile> {
    const path = join(tmpdir(), newSecret('footfall-'));
    const handle = await open(path, 'wx+', 0o600);
    try {
      await rm(path);
      for await (const chunk of chunks) await handle.appendFile(chunk);
      return new StoredFile(handle, (await handle.stat()).size);
    } catch (error) {
      await handle.close();
      throw error;
    }
  }

  get fd(): number {
    return this.handle.fd;
  }

  async read(position: number, length: number): Promise<Buffer> {
    const { buffer, bytesRead } = await this.handle.read(Buffer.allocUnsafe(length), 0, length, position);
    return buffer.subarray(0, bytesRead);
  }

  async *chunks(start = 0, end = this.size): AsyncGenerator<Buffer> {
    for (let position = start; position < end; position += CHUNK_BYTES) {
      yield await this.read(position, Math.min(CHUNK_BYTES, end - position));
    }
  }

  /** The file is closed once the stream has been read or given up. */
  streamAndClose(): ReadableStream<Uint8Array> {
    return Readable.toWeb(this.handle.createReadStream({ start: 0 })) as ReadableStream<Uint8Array>;
  }

  close(): Promise<void> {
    return this.handle.close();
  }
}

/** Runs `work` on a file, and closes the file afterwards. */
export async function withFile<Result>(
  opening: Promise<StoredFile>,
  work: (file: StoredFile) => Promise<Result>,
): Promise<Result> {
  const file = await opening;
  return work(file).finally(() => file.close());
}
