// The floor: the least that any reader of JSON Lines does. It reads, splits and parses, and keeps nothing.
const { closeSync, openSync, readSync } = require('node:fs');

let buffer = Buffer.allocUnsafe(1024 * 1024);

for (const path of process.argv.slice(2)) {
  const file = openSync(path);
  let unfinished = 0;

  for (;;) {
    if (unfinished === buffer.length) buffer = Buffer.concat([buffer], 2 * unfinished);
    const size = unfinished + readSync(file, buffer, unfinished, buffer.length - unfinished);
    if (size === unfinished) break;
    const bytes = buffer.subarray(0, size);
    let start = 0;
    for (let end = bytes.indexOf(0x0a); end >= 0; end = bytes.indexOf(0x0a, start)) {
      JSON.parse(bytes.toString('utf8', start, end));
      start = end + 1;
    }
    buffer.copyWithin(0, start, size);
    unfinished = size - start;
  }
  closeSync(file);
}
