import { decodeText } from '@/lib/common/decode-text';
import type { Encoding } from '@/lib/common/encodings';
import type { Member } from './unpack';

const HEAD_CHARACTERS = 256 * 1024;

/** A file of an upload, as text. */
export class TextMember {
  readonly name: string;
  readonly storedBytes: number;

  /** An encoding that is not given is known once the text has been read. */
  constructor(
    private readonly member: Member,
    public encoding: Encoding | undefined,
  ) {
    this.name = member.name;
    this.storedBytes = member.storedBytes;
  }

  /** Starts from the beginning each time. */
  text(onRead?: (storedBytes: number) => void): AsyncIterable<string> {
    const onDetected = (encoding: Encoding): void => void (this.encoding = encoding);
    return decodeText(this.member.read(onRead), { encoding: this.encoding, onDetected });
  }

  /** Enough to tell what kind of file it is. */
  async head(): Promise<string> {
    let head = '';
    for await (const text of this.text()) if ((head += text).length >= HEAD_CHARACTERS) break;
    return head.slice(0, HEAD_CHARACTERS);
  }
}
