import { backend, toInstance, toRgd } from '@trivet/kro';
import type { Driver } from '../driver.js';
import { type Controller, holds, openController } from './controller.js';

// Both controllers would otherwise define the same kind in one cluster.
const PREFIX = 'kro.';

export const controller: Controller = {
  definedBy: { apiVersion: 'kro.run/v1alpha1', kind: 'ResourceGraphDefinition' },
  definitions: (composition) => {
    const rgd = toRgd(composition);
    rgd.spec.schema.group = PREFIX + rgd.spec.schema.group;
    return [rgd];
  },
  instance: (composition, instance) => ({
    ...toInstance(composition, instance),
    apiVersion: PREFIX + composition.definition.apiVersion,
  }),
  isDefined: (rgd) => holds(rgd, 'Ready'),
  isReady: (instance) => holds(instance, 'Ready'),
  ownStatus: ['conditions', 'state'],
};

export const kro: Driver = {
  name: 'kro',
  selector: backend.selector,
  adds: /^((internal\.)?kro\.run\/|applyset\.kubernetes\.io\/|app\.kubernetes\.io\/managed-by$|foregroundDeletion$)/,
  open: (run) => openController(controller, run),
};
