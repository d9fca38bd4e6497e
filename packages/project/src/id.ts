import type { ProjectInstance } from './project.js';

/** `context:namespace/name`, without the parts that are not given. */
export function idOf({ context, namespace, name }: Pick<ProjectInstance, 'context' | 'namespace' | 'name'>): string {
  const place = namespace === undefined ? name : `${namespace}/${name}`;
  return context === undefined ? place : `${context}:${place}`;
}
