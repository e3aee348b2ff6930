// Loading `node:crypto` would add a sixth to a short run.
import { sha256 } from '@noble/hashes/sha2.js';

/** 96 bits, in hex, that depend on `parts` alone. */
export function stableId(...parts: (string | number | null)[]): string {
  return Buffer.from(sha256(Buffer.from(JSON.stringify(parts)))).toString('hex', 0, 12);
}
