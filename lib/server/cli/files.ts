import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { OperatorError } from '@/lib/common/errors';
import { StoredFile } from '@/lib/transfer/files/stored-file';

/** Turns a failure of the file system into one line. `verb` is what could not be done to the file. */
export function explainFileError(error: unknown, path: string, verb: string): never {
  const { syscall, message } = error as NodeJS.ErrnoException;
  throw syscall ? new OperatorError(`${path} could not be ${verb}: ${message.split(',')[0]}.`) : error;
}

/** `-` is standard input. That and other pipes are kept in a temporary file, as they can be read only once. */
export async function openOperand(path: string): Promise<StoredFile> {
  try {
    if (path === '-') return await StoredFile.spool(process.stdin);
    const found = await stat(path);
    if (found.isDirectory()) throw new OperatorError(`${path} is a folder. Name a file.`);
    return await (found.isFile() ? StoredFile.open(path) : StoredFile.spool(createReadStream(path)));
  } catch (error) {
    return explainFileError(error, path, 'read');
  }
}
