export { exportAgentTrace } from './agent-trace/export-agent-trace.ts';
export { exportAtif } from './atif/export-atif.ts';
export { exportMadr } from './madr/export-madr.ts';
