import { execFile } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { findTool } from '@trivet/testing';
import { memoryIn, REPORT_MEMORY, trivetBin } from '../processes.js';

export type Tool = 'trivet' | 'kubectl' | 'helm';

/** The same objects as each tool takes them. */
export interface Work {
  readonly shape: 'config-maps' | 'chain' | 'lines' | 'secrets';
  readonly count: number;
}

export interface Place {
  readonly kubeconfig: string;
  readonly namespace: string;
}

/** Runs the three command lines as whole processes, with their caches in `folder`. */
export class Tools {
  private constructor(
    private readonly folder: string,
    private readonly kubectl: string,
    private readonly helm: string,
  ) {}

  static async find(folder: string): Promise<Tools> {
    const options = { onProgress: console.error };
    return new Tools(folder, await findTool('kubectl', options), await findTool('helm', options));
  }

  /** Writes the peers' input: what `trivet render` prints, as a file for each object or for all, and as a chart. */
  async prepare(work: Work): Promise<void> {
    const { items } = JSON.parse(
      await this.#run(process.execPath, [trivetBin, 'render', ...this.#input(work), '-o=json']),
    );
    const documents: string[] = items.map((item: { metadata: object }) =>
      JSON.stringify({ ...item, metadata: { ...item.metadata, namespace: undefined } }),
    );
    const chart = this.#chart(work);
    mkdirSync(join(chart, 'templates'), { recursive: true });
    writeFileSync(join(chart, 'Chart.yaml'), 'apiVersion: v2\nname: bench\nversion: 1.0.0\n');
    writeFileSync(join(chart, 'templates', 'all.yaml'), documents.map((document) => `---\n${document}\n`).join(''));
    if (work.shape === 'chain')
      for (const [index, document] of documents.entries()) writeFileSync(`${chart}-${index}.json`, document);
  }

  async deploy(tool: Tool, work: Work, { kubeconfig, namespace }: Place): Promise<void> {
    const where = [`--kubeconfig=${kubeconfig}`, `--namespace=${namespace}`];
    const chart = this.#chart(work);
    const apply = (file: string): Promise<string> =>
      this.#run(this.kubectl, ['apply', '--server-side', '-f', file, ...where]);
    if (tool === 'trivet') {
      await this.#run(process.execPath, [trivetBin, 'deploy', ...this.#input(work), ...where]);
    } else if (tool === 'helm') {
      await this.#run(this.helm, ['upgrade', '--install', 'bench', chart, ...where]);
    } else if (work.shape === 'config-maps') {
      await apply(join(chart, 'templates', 'all.yaml'));
    } else {
      for (let index = 0; index < work.count; index++) {
        await apply(`${chart}-${index}.json`);
        await this.#run(this.kubectl, ['rollout', 'status', `deployment/bench-link-${index}`, ...where]);
      }
    }
  }

  /** Gives the text of Trivet's diff from what is deployed to the next version of it. */
  async diff(work: Work, { kubeconfig, namespace }: Place): Promise<string> {
    const args = [
      trivetBin,
      'diff',
      ...this.#input(work),
      '--set=version=2',
      `--kubeconfig=${kubeconfig}`,
      `-n=${namespace}`,
    ];
    // It exits with 1 if there are changes.
    return this.#run(process.execPath, args).catch((error) =>
      error.code === 1 ? error.stdout : Promise.reject(error),
    );
  }

  /** Deploys with Trivet, and gives its peak resident memory in MB. */
  async memory(work: Work, { kubeconfig, namespace }: Place): Promise<number> {
    const args = [
      ...REPORT_MEMORY,
      trivetBin,
      'deploy',
      ...this.#input(work),
      `--kubeconfig=${kubeconfig}`,
      `-n=${namespace}`,
    ];
    return memoryIn(await this.#run(process.execPath, args));
  }

  /** A copy of a kubeconfig for another address of the same server. */
  reroute(kubeconfig: string, from: string, to: string): string {
    const path = join(this.folder, 'rerouted');
    writeFileSync(path, readFileSync(kubeconfig, 'utf8').replace(from, to), { mode: 0o600 });
    return path;
  }

  #chart({ shape, count }: Work): string {
    return join(this.folder, `${shape}-${count}`);
  }

  #input({ shape, count }: Work): string[] {
    return [
      fileURLToPath(new URL(`../../src/direct/${shape}.ts`, import.meta.url)),
      '--name=bench',
      `--set=count=${count}`,
    ];
  }

  async #run(program: string, args: readonly string[]): Promise<string> {
    return (await promisify(execFile)(program, args, { env: { HOME: this.folder }, maxBuffer: 2 ** 28 })).stdout;
  }
}
