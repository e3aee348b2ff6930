// Fails when a package that ships with Memscribe, inlined or not, is under a licence in deny-licenses.json.
import { execSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { deniedPackages, type LicensedPackage } from './licenses.ts';

const [denyFile = 'deny-licenses.json'] = process.argv.slice(2);
const { deny }: { deny: string[] } = JSON.parse(readFileSync(denyFile, 'utf8'));
const shipped: LicensedPackage[] = JSON.parse(execSync('npm query .prod', { encoding: 'utf8' }));

const denied = deniedPackages(shipped, deny);
for (const { name, license } of denied) console.error(`${name}: ${JSON.stringify(license) ?? 'no licence'} is denied`);
console.log(`${shipped.length - denied.length} of ${shipped.length} shipped packages have an allowed licence.`);
process.exitCode = shipped.length > 0 && denied.length === 0 ? 0 : 1;
