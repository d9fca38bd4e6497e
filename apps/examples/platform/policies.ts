import type { Policy } from '@trivet/project';

const isPinned = (image: string): boolean => /:[^/]+$/.test(image) && !image.endsWith(':latest');

export const pinnedImages: Policy = ({ manifest }) => {
  const containers: { image: string }[] = manifest.spec?.template?.spec?.containers ?? [];
  return containers.map(({ image }) => !isPinned(image) && `Give ${image} a version.`);
};

export const twoInProd: Policy = ({ manifest, instance }) => {
  const isSingle = manifest.kind === 'Deployment' && (manifest.spec.replicas ?? 1) < 2;
  return instance.tags.env === 'prod' && isSingle && 'Run at least two replicas in prod.';
};
