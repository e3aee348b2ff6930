import { asArray, asObject, asString, imagePart, imageUrlPart, otherPart, textPart } from '@memscribe/adapter-kit';
import type { Json, Part } from '@memscribe/core';

const TEXT_BLOCKS: ReadonlySet<unknown> = new Set(['input_text', 'output_text', 'text']);
const THINKING_BLOCKS: ReadonlySet<unknown> = new Set(['summary_text', 'reasoning_text']);

/** `content` is a string or an array of blocks. */
export function contentParts(content: Json | undefined): Part[] {
  return typeof content === 'string' ? [textPart(content)] : asArray(content).map(blockPart);
}

function blockPart(block: Json): Part {
  const { type, text, image_url: url } = asObject(block);
  if (typeof text === 'string' && TEXT_BLOCKS.has(type)) return textPart(text);
  if (typeof text === 'string' && THINKING_BLOCKS.has(type)) return { type: 'thinking', text };
  if (type === 'input_image' || type === 'image') return imageUrlPart(asString(url));
  return type === 'local_image' ? imagePart(null, null) : otherPart(block);
}
