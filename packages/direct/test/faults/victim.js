// A deploy or a delete in a process of its own. It never calls close or exit: it must end because nothing is left open.
import { connect } from '../../dist/index.js';
import { Shop } from './shop.js';

const [operation, namespace, version] = process.argv.slice(2);
const stop = new AbortController();
process.once('SIGINT', () => stop.abort(new Error('interrupted')));

const direct = await connect();
const options = { name: 'it', namespace, replace: true, spec: { version: Number(version) }, signal: stop.signal };
await (operation === 'delete' ? direct.delete(options) : direct.deploy(Shop, options)).catch(({ message }) =>
  console.log(message),
);
