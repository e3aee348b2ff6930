import { readFileSync, writeFileSync } from 'node:fs';

/** Dependencies whose code is inlined. The build fails on any other. */
const INLINED = ['diff', 'fzstd', 'smol-toml'];

function writeNotices() {
  const notices = INLINED.map((name) => `${name}\n\n${readFileSync(`node_modules/${name}/LICENSE`, 'utf8')}`);
  writeFileSync('dist/THIRD-PARTY-NOTICES.txt', notices.join(`\n\n${'-'.repeat(80)}\n\n`));
}

export default {
  entry: {
    index: 'packages/capture/src/index.ts',
    'adapter-kit': 'packages/adapter-kit/src/index.ts',
    schema: 'packages/core/src/schema/index.ts',
    testkit: 'packages/testkit/src/index.ts',
    cli: 'packages/cli/src/index.ts',
  },
  format: 'esm',
  platform: 'node',
  target: 'node20',
  fixedExtension: false,
  // Without `eager` the build succeeds and writes empty types.
  dts: { eager: true },
  deps: { onlyBundle: INLINED },
  hooks: { 'build:done': writeNotices },
};
