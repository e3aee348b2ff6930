// Loaded before a measured program. It reports the peak resident size, in KiB, on descriptor 3.
if (require('node:worker_threads').isMainThread) {
  process.on('exit', () => require('node:fs').writeSync(3, String(process.resourceUsage().maxRSS)));
}
