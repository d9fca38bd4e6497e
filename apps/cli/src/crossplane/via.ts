import { resource } from '@trivet/core';
import { functionNameOf, toClusterRole, toComposite, toComposition, toXrd } from '@trivet/crossplane';
import type { Via } from '../direct/via.js';
import { CliError } from '../frame/errors.js';
import { note } from '../frame/output.js';
import { wrap } from '../frame/wrap.js';
import { installDeliveries } from './deliveries.js';
import { inspectCrossplane } from './inspect.js';

/** An installed kind is left alone: it goes with the function's image, and has the options that `install` gave it. */
export const via: Via = async ({ file, composition, instance, cluster }) => {
  const composite = toComposite(composition, instance);
  const functionName = functionNameOf(composition);
  const specs = [instance.spec];
  const kind = {
    xrd: toXrd(composition, { specs }),
    role: toClusterRole(composition, { specs }),
    composition: toComposition(composition),
  };

  const { hasFunction, hasComposition } = await inspectCrossplane(
    cluster,
    functionName,
    kind.composition.metadata.name,
  );
  if (!hasFunction && !hasComposition) {
    const fix = `Build the image from "trivet crossplane package ${file}", then run "trivet crossplane install ${file} --image IMAGE".`;
    throw new CliError('no-function', `No function serves ${composite.kind} in this cluster.`, fix);
  }
  note(`Crossplane runs the installed function. An edit to ${file} takes effect once it is packaged and installed.`);

  const namespaced = composition.definition.scope !== 'Cluster';
  const own = wrap(`${composite.kind}ViaCrossplane`, () => void resource('composite', composite, { namespaced }));
  return [
    ...(hasComposition ? [] : installDeliveries({ functionName, runtime: undefined, kinds: [kind] })),
    { composition: own, name: instance.name, namespace: instance.namespace, statusFrom: 'composite' },
  ];
};
