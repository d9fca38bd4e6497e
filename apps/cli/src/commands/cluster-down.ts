import { clusterFolder, folderFlag, reachDaemon } from '../cluster/control-socket.js';
import { defineCommand } from '../frame/command.js';
import { note } from '../frame/output.js';

export default defineCommand({
  args: [],
  flags: folderFlag,
  examples: [['Stop what "trivet cluster up" started', 'trivet cluster down']],
  async run({ flags }) {
    const socket = await reachDaemon(clusterFolder(flags.dir));
    if (!socket) return note('No local control plane is running.');
    await new Promise((closed) => socket.on('close', closed).resume().write('stop'));
    note('The local control plane is stopped, and its data removed.');
  },
});
