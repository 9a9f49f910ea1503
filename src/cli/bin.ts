#!/usr/bin/env node
// Checking a signature takes less time than loading the argument parser, so the plain form is a small bundle of its own.
const [command, certificate = '', flag, ...rest] = process.argv.slice(2)
const plain = command === 'verify' && !certificate.startsWith('-') && flag === '--key' && rest.length === 1
await import(new URL(plain ? 'plain-verify.js' : 'main.js', import.meta.url).href)

export {}
