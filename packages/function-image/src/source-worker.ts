// The worker process of `serveFiles`.
import { answerCalls } from '@trivet/crossplane';
import { loadCompositions } from './load.js';

const { files, fallback } = JSON.parse(process.argv[2] ?? '{}');
answerCalls(await loadCompositions(files, { fallback }));
