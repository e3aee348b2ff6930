// What Jazzer loads, once scripts/fuzz.ts has bundled it.
import { choicesOf } from './target.ts';
import { TARGETS } from './targets.ts';

const checks = TARGETS.get(process.env.FUZZ_TARGET ?? '')?.checks;

/** One check for each input, as more inputs find more than more checks do. Those that are kept get all afterwards. */
export function fuzz(input: Buffer): void {
  const check = checks?.[choicesOf(input)[0] % checks.length];
  if (!check) throw new Error('FUZZ_TARGET names no target');
  check(input);
}
