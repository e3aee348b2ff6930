import { ADAPTERS } from '@memscribe/capture';
import type { Target } from './target.ts';
import { adapterTarget } from './targets/adapter.ts';
import { gateTarget } from './targets/gate.ts';
import { linesTarget } from './targets/lines.ts';
import { patchTarget } from './targets/patch.ts';
import { redactorTarget } from './targets/redactor.ts';

/** By name. A new adapter gets its target by being in the registry. */
export const TARGETS: ReadonlyMap<string, Target> = new Map([
  ...ADAPTERS.map((adapter): [string, Target] => [adapter.source, adapterTarget(adapter)]),
  ['lines', linesTarget],
  ['patch', patchTarget],
  ['redactor', redactorTarget],
  ['gate', gateTarget],
]);
