import { Composition, Resource } from '@xplane/core';

type Node = Resource & { status: { id: string; host: string } };

/** The same objects as `tree.ts`. */
export class Tree extends Composition<{ size: number; region: string }, { root: string | undefined }> {
  constructor() {
    super();
    const { size, region } = this.xr.spec;
    const { name, namespace } = this.xr.metadata;
    const nodes: Node[] = [];
    for (let index = 0; index < Number(size); index++) {
      const parent = index > 0 ? nodes[(index - 1) >> 1] : undefined;
      const links = parent && { parentId: parent.status.id, url: `https://${parent.status.host}/${index}` };
      const metadata = { name: `${name}-n${index}`, namespace };
      const manifest = { apiVersion: 'example.com/v1', kind: 'Node', metadata, spec: { region, index, ...links } };
      nodes.push(new Resource(this, `n${index}`, manifest) as Node);
    }
    this.xr.status.root = nodes[0]?.status.id;
  }
}
