import { compose, type Handle, resource } from '@trivet/core';
import { z } from 'zod';

/** A binary tree of custom resources, in which each reads two fields of its parent: one whole, one within a string. */
export default compose(
  { apiVersion: 'example.com/v1', kind: 'Tree', spec: z.object({ size: z.int(), region: z.string() }) },
  ({ size, region }) => {
    const nodes: Handle<{ status: { id: string; host: string } }>[] = [];
    for (let index = 0; index < size; index++) {
      const parent = index > 0 ? nodes[(index - 1) >> 1] : undefined;
      const links = parent && { parentId: parent.status.id, url: `https://${parent.status.host}/${index}` };
      nodes.push(
        resource(`n${index}`, { apiVersion: 'example.com/v1', kind: 'Node', spec: { region, index, ...links } }),
      );
    }
    return { root: nodes[0]?.status.id };
  },
);
