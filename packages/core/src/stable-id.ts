import { hash } from 'node:crypto';

/** 96 bits, in hex, that depend on `parts` alone. */
export function stableId(...parts: (string | number | null)[]): string {
  return hash('sha256', JSON.stringify(parts)).slice(0, 24);
}
