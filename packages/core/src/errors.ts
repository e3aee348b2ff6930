export type MemscribeErrorCode =
  'unreadable' | 'unknown_tool' | 'unrecognized_log' | 'invalid_option' | 'store' | 'not_found';

/** A call that cannot be carried out. Its message is one line, fit for a person. Damaged records never raise it. */
export class MemscribeError extends Error {
  override readonly name = 'MemscribeError';
  readonly code: MemscribeErrorCode;

  constructor(code: MemscribeErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}
