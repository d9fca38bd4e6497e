#!/usr/bin/env node
// The `trivet` of an install from the git URL, where npm links only the root's own programs.
await import(new URL('bin.js', import.meta.resolve('@trivet/cli/package.json')).href);
