/** One unit of a log: a non-blank line, or a message or row of a document or database. */
export interface SourceRecord {
  /** Without line end or BOM. `null` for a record that could not be read; `problem` then says why. */
  text: string | null;
  problem?: string;
  /** Both `null` outside JSON Lines. */
  line: number | null;
  byte_offset: number | null;
  /** Its `provenance.record`, where that is not simply the next. */
  number?: number;
}
