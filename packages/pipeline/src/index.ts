export type { Arc } from './arcs.ts';
export type { CustomGateRule } from './gate/gate.ts';
export { bearsOnNodes, type Emit, Pipeline, type PipelineState } from './pipeline.ts';
export { redactFields } from './redact-event.ts';
