/**
 * Rises whenever an adapter or a built-in rule gives another result. A store then derives its sessions again, and an
 * older version leaves them alone.
 */
export const DERIVATION = 1;
