import { resource } from '@trivet/core';
import { toInstance, toRgd } from '@trivet/kro';
import type { Via } from '../direct/via.js';
import { wrap } from '../frame/wrap.js';
import { connectToKro, rgdDelivery } from './deliveries.js';

export const via: Via = async ({ composition, instance, cluster }) => {
  const object = toInstance(composition, instance);
  const rgd = toRgd(composition);
  const namespaced = composition.definition.scope !== 'Cluster';
  const own = wrap(`${object.kind}ViaKro`, () => void resource('instance', object, { namespaced }));
  return [
    rgdDelivery(await connectToKro(cluster), composition, rgd),
    { composition: own, name: instance.name, namespace: instance.namespace, statusFrom: 'instance' },
  ];
};
