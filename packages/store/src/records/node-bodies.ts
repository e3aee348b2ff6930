// A node as its table has it: JSON, or for a large one a zero byte and compressed JSON.
import { compress, decompress } from './batches.ts';

/** Below this, starting the compressor costs more than it saves. */
const LEAST_COMPRESSED = 2000;

export function packNode(node: object): Uint8Array {
  const json = JSON.stringify(node);
  return json.length < LEAST_COMPRESSED ? Buffer.from(json) : Buffer.concat([Buffer.of(0), compress(json)]);
}

export function nodeJson(body: Uint8Array): string {
  return (body[0] === 0 ? decompress(body.subarray(1)) : Buffer.from(body)).toString();
}
