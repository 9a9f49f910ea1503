// Preloaded into the process under test, which then ends its stderr with its peak memory.
process.on('exit', () =>
  require('node:fs').writeSync(2, `\npeak ${Math.round(process.resourceUsage().maxRSS / 1024)} MiB\n`),
)
