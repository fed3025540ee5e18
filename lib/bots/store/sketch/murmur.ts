const MULTIPLIER = 0xc6a4a7935bd1e995n;
const SHIFT = 47n;

const times = (a: bigint): bigint => BigInt.asUintN(64, a * MULTIPLIER);

/** MurmurHash64A, which reads its input as little-endian words. */
export function murmur64(bytes: Buffer, seed: bigint): bigint {
  let hash = seed ^ times(BigInt(bytes.length));
  const tailStart = bytes.length - (bytes.length % 8);
  for (let offset = 0; offset < tailStart; offset += 8) {
    const word = times(bytes.readBigUInt64LE(offset));
    hash = times(hash ^ times(word ^ (word >> SHIFT)));
  }
  if (tailStart < bytes.length) {
    const tail = Buffer.alloc(8);
    bytes.copy(tail, 0, tailStart);
    hash = times(hash ^ tail.readBigUInt64LE());
  }
  hash = times(hash ^ (hash >> SHIFT));
  return hash ^ (hash >> SHIFT);
}
