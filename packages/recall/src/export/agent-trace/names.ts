import { createHash } from 'node:crypto';

/** RFC 9562's namespace for URLs. */
const URL_NAMESPACE = Buffer.from('6ba7b8119dad11d180b400c04fd430c8', 'hex');

/** A UUID of version 5. */
export function uuidOf(name: string): string {
  const bytes = createHash('sha1').update(URL_NAMESPACE).update(name).digest();
  bytes.writeUInt8((bytes.readUInt8(6) & 0x0f) | 0x50, 6);
  bytes.writeUInt8((bytes.readUInt8(8) & 0x3f) | 0x80, 8);
  return bytes.toString('hex', 0, 16).replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
}

/** A session has no address on the web, so it gets a name that holds what `memscribe show` needs. */
export const sessionUrn = (source: string, sessionId: string): string =>
  `urn:memscribe:session:${[source, sessionId].map((part) => encodeURIComponent(part.toWellFormed())).join(':')}`;

const MAKERS = { anthropic: /^claude-/, openai: /^(?:gpt-|codex-|o\d(?:-|$))/, google: /^gemini-/ };
const LONGEST_MODEL_ID = 250;

/** `provider/model`. Logs rarely name a provider, so a model that does not name its maker gets none. */
export function modelIdOf(model: string | undefined = ''): string | undefined {
  const maker = Object.entries(MAKERS).find(([, pattern]) => pattern.test(model))?.[0];
  const id = model.includes('/') ? model : maker && `${maker}/${model}`;
  return id && id.length <= LONGEST_MODEL_ID ? id : undefined;
}
