import { asObject, asString, removeProse, VENDOR_TEXT_REMOVED } from '@memscribe/adapter-kit';
import { type JsonObject, mapStrings } from '@memscribe/core';

/** Instructions to the model that stand inside other text: in tags, and in the result of a refused call. */
const TAGGED_ADVICE = /<(system-reminder|ide_opened_file|ide_selection|note)>.*?(?:<\/\1>|$)/gs;
const REFUSAL_ADVICE = /(?<=The user doesn't want to proceed with this tool use\. ).*?(?=the user said:\n|$)/s;

export function withoutVendorText(record: JsonObject): JsonObject {
  const type = asString(record.type) ?? '';
  const isInjected =
    type.startsWith('api-request') ||
    (type === 'attachment' && asObject(record.attachment).type !== 'queued_command') ||
    asObject(record.toolUseResult).status === 'async_launched' ||
    record.isMeta === true ||
    record.isCompactSummary === true;
  const { rendered } = record;
  const kept = isInjected ? removeProse(record) : rendered ? { ...record, rendered: removeProse(rendered) } : record;
  return asObject(mapStrings(kept, withoutAdvice));
}

function withoutAdvice(text: string): string {
  return text
    .replace(TAGGED_ADVICE, `<$1>${VENDOR_TEXT_REMOVED}</$1>`)
    .replace(REFUSAL_ADVICE, `${VENDOR_TEXT_REMOVED} `);
}
