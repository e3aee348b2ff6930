// Decoded, a field of two bytes takes a hundred or more. So fields are counted first, which takes no memory.

/** By wire type; 0 and 2 have a varint. */
const FIXED_SIZES: Record<number, number> = { 1: 8, 5: 4 };

/** All bytes are tried as a message, so a text adds the few fields that it happens to begin with. */
export function hasMoreFields(bytes: Uint8Array, most: number): boolean {
  const outerEnds: number[] = [];
  let [at, end] = [0, bytes.length];
  const varint = (): number => {
    let value = 0;
    for (let scale = 1, byte = 128; byte >= 128 && at < end && scale < 2 ** 70; scale *= 128) {
      byte = bytes[at++] as number;
      value += (byte & 127) * scale;
    }
    return value;
  };
  for (let fields = 0; fields <= most; fields++) {
    while (at >= end) {
      if (outerEnds.length === 0) return false;
      [at, end] = [end, outerEnds.pop() as number];
    }
    const wire = varint() % 8;
    if (wire === 0) varint();
    else if (wire === 2) {
      const length = varint();
      outerEnds.push(end);
      end = Math.min(end, at + length);
    } else at += FIXED_SIZES[wire] ?? end - at;
  }
  return true;
}
