// Types only, so that importing the contract never loads zod.
import type { z } from 'zod';
import type * as event from './schema/event.ts';
import type * as node from './schema/node.ts';

export type CaptureEvent = z.infer<typeof event.captureEventSchema>;
export type PreparedNode = z.infer<typeof node.preparedNodeSchema>;
export type CaptureItem = CaptureEvent | PreparedNode;

export type Continues = z.infer<typeof event.continuesSchema>;
export type Diff = z.infer<typeof event.diffSchema>;
export type Envelope = z.infer<typeof event.envelopeSchema>;
export type FactStatus = z.infer<typeof node.factStatusSchema>;
export type FileChange = z.infer<typeof event.fileChangeSchema>;
export type Marker = z.infer<typeof node.markerSchema>;
export type Option = z.infer<typeof event.optionSchema>;
export type Part = z.infer<typeof event.partSchema>;
export type Project = z.infer<typeof event.projectSchema>;
export type Provenance = z.infer<typeof event.provenanceSchema>;

export type EventKind = CaptureEvent['kind'];
export type EventOf<Kind extends EventKind> = Extract<CaptureEvent, { kind: Kind }>;
export type NodeType = PreparedNode['node'];
export type NodeOf<Type extends NodeType> = Extract<PreparedNode, { node: Type }>;

/** An event without its envelope: all that an adapter has to say. */
export type EventBody<Kind extends EventKind = EventKind> = {
  [Each in Kind]: Omit<EventOf<Each>, keyof Envelope>;
}[Kind];

export function isNode(item: CaptureItem): item is PreparedNode {
  return 'node' in item;
}

/** An event of this kind, or a node of this type. */
export type ItemOf<Type extends EventKind | NodeType> = Extract<CaptureItem, { kind: Type } | { node: Type }>;

/** The events of one kind, or the nodes of one type. */
export function itemsOf<Type extends EventKind | NodeType>(items: readonly CaptureItem[], type: Type): ItemOf<Type>[] {
  return items.filter((item): item is ItemOf<Type> => (isNode(item) ? item.node : item.kind) === type);
}
