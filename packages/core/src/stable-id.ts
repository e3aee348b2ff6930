import { createHash } from 'node:crypto';

/** 96 bits, in hex, that depend on `parts` alone. */
export function stableId(...parts: (string | number | null)[]): string {
  return createHash('sha256').update(JSON.stringify(parts)).digest().toString('hex', 0, 12);
}
