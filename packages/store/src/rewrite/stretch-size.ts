/** Characters of records that are gathered before they are written. */
export const STRETCH_SIZE: number = 8 * 1024 * 1024;
