export interface LicensedPackage {
  name: string;
  license?: unknown;
}

/** The packages that have no licence, or none that `deny` leaves. */
export function deniedPackages(packages: readonly LicensedPackage[], deny: readonly string[]): LicensedPackage[] {
  return packages.filter(({ license }) => typeof license !== 'string' || !isAllowed(license, deny));
}

/** Evaluates an SPDX expression from its innermost parentheses out. */
function isAllowed(expression: string, deny: readonly string[]): boolean {
  const reduced = expression.replace(/\(([^()]*)\)/, (_group, inner: string) =>
    isAllowed(inner, deny) ? 'allowed' : '',
  );
  if (reduced !== expression) return isAllowed(reduced, deny);
  const isFree = (id: string): boolean =>
    id.trim() !== '' && !deny.some((prefix) => id.trim().toLowerCase().startsWith(prefix.toLowerCase()));
  return expression.split(' OR ').some((choice) => choice.split(' AND ').every(isFree));
}
