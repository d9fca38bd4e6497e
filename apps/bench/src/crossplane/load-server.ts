import { serve } from '@trivet/crossplane';
import { loadTree } from './observed.js';

const server = await serve(await loadTree(), { address: '127.0.0.1:0', insecure: true });
process.on('disconnect', () => void server.close());
process.on('message', () => {
  globalThis.gc?.();
  process.send?.(process.memoryUsage());
});
process.send?.(server.port);
