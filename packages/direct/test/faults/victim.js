// An operation in a process of its own. It never calls close or exit: it must end because nothing is left open.
import { connect } from '../../dist/index.js';
import { Database } from './database.js';
import { Shop } from './shop.js';

const { operation, kind, ...given } = JSON.parse(process.argv[2]);
const stop = new AbortController();
process.once('SIGINT', () => stop.abort(new Error('interrupted')));

const direct = await connect();
const options = { name: 'it', ...given, signal: stop.signal };
const running = operation === 'deploy' ? direct.deploy({ Database, Shop }[kind], options) : direct[operation](options);
await running.catch(({ message }) => console.log(message));
