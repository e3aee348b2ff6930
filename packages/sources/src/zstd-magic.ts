export const MAGIC_BYTES = 4;

/** Which zstd frame begins with these bytes. A skippable one holds no data; pzstd opens its files with one. */
export function frameKind(magic: Buffer): 'data' | 'skippable' | null {
  const number = magic.length < MAGIC_BYTES ? 0 : magic.readUInt32LE();
  if (number === 0xfd2fb528) return 'data';
  return number >>> 4 === 0x184d2a5 ? 'skippable' : null;
}
