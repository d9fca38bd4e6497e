export { type InstallOptions, install } from './install.js';
export { deployVia, diffVia } from './via.js';
