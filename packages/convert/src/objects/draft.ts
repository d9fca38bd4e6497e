// Puts the file of a composition together.
import { isKind } from '@trivet/core/kubernetes';
import { toYaml } from '@trivet/manifests';
import { importOf, textOf } from '../code/literals.js';
import { Names, pascalCase, wordsOf } from '../code/names.js';
import type { Draft } from '../conversion.js';
import type { Input, Original } from '../read.js';
import { Body } from './body.js';
import { differenceOfObjects } from './compare.js';
import { countsOf } from './counts.js';
import { FACTORY_MODULES, withoutEmptyFields } from './factories.js';
import { isKept, isUndoHook } from './helm.js';
import { nameObjects } from './ids.js';
import { fieldsIn, type Item } from './item.js';
import { LabelConstants } from './labels.js';
import { notesOn } from './notes.js';
import { notesOnCopies, schemaOf, secretsOf, specOf } from './secrets.js';

const isCrd = ({ object }: Original): boolean => isKind(object, 'CustomResourceDefinition', 'apiextensions.k8s.io');

/** The variable for each namespace that is named several times, and that the input does not create. */
function namespacesOf(items: readonly Item[], variables: Names): Map<string, string> {
  const fields = items.flatMap(({ object }) => [...fieldsIn(object)]);
  const named = fields.filter(({ place }) => place.endsWith('.namespace')).map(({ value }) => value);
  const counts = countsOf(named.filter((value) => typeof value === 'string'));
  for (const { object } of items) if (object.kind === 'Namespace') counts.delete(object.metadata.name);
  const repeated = [...counts].filter(([name, count]) => name !== '' && count > 1);
  return new Map(repeated.map(([name]) => [name, variables.claim([...wordsOf(name), 'namespace'])]));
}

/** Nobody maintains a CRD's thousands of lines by hand, so they stay YAML. */
function crdsAside(crds: readonly Original[], file: string): { statements: string[]; files: Map<string, string> } {
  if (crds.length === 0) return { statements: [], files: new Map() };
  const documents = crds.map(({ object, comments }) => `---${comments.take([], '#') || '\n'}${toYaml(object)}`);
  const options = crds.some(isKept) ? ', { optionsFor: () => ({ keep: true }) }' : '';
  const statement = `manifests('crds', ${textOf(`./${file}`)}${options});`;
  return { statements: [statement], files: new Map([[file, documents.join('')]]) };
}

function importsOf({ factories, untyped }: Body, hasCrds: boolean): string {
  const ofFactories = Object.keys(FACTORY_MODULES).map((module) => {
    const names = [...factories].filter((factory) => factory.module === module).map(({ name }) => name);
    return importOf(names, module);
  });
  return [
    importOf(untyped.length > 0 ? ['compose', 'resource'] : ['compose'], '@trivet/core'),
    ...ofFactories,
    importOf(hasCrds ? ['manifests'] : [], '@trivet/manifests'),
    importOf(['z'], 'zod'),
  ].join('');
}

function kindOf(name: string): string {
  const kind = pascalCase(wordsOf(name));
  return /^[A-Z]\w{0,62}$/.test(kind) ? kind : 'App';
}

/** @param name That of the file, without its extension. */
export function draftOfObjects(input: Input, name: string): Draft {
  const undoHooks = input.originals.filter(isUndoHook);
  const wanted = input.originals.filter((original) => !isUndoHook(original));
  const originals = wanted.map((each) => ({ ...each, object: withoutEmptyFields(each.object) }));
  const crds = originals.filter(isCrd);
  const aside = crdsAside(crds, `${name}.crds.yaml`);

  const imported = ['compose', 'resource', 'manifests', 'z', ...Object.values(FACTORY_MODULES).flatMap(Object.keys)];
  const variables = new Names([...imported, 'spec', 'crds']);
  const others = originals.filter((original) => !isCrd(original));
  const items = nameObjects(others, variables);
  const secrets = secretsOf(items);
  const labels = new LabelConstants(items, variables);
  const namespaces = namespacesOf(items, variables);
  const body = new Body(items, { labels, namespaces, secrets });

  const constants = [...namespaces].map(([namespace, variable]) => `const ${variable} = ${textOf(namespace)};`);
  const definition = `{ apiVersion: 'example.com/v1alpha1', kind: '${kindOf(name)}', spec }`;
  const statements = [...aside.statements, ...body.statements].join('\n\n');
  const sections = [
    input.header.take(),
    importsOf(body, crds.length > 0),
    `const spec = ${schemaOf(secrets)};`,
    constants.join('\n'),
    labels.declarations.join('\n'),
    `export default compose(${definition}, (${secrets.size > 0 ? 'spec' : ''}) => {\n${statements}\n});`,
    input.footer.take(),
  ];

  const spec = specOf(secrets);
  const byId = new Map<string, Original>(items.map((item) => [item.id, item]));
  for (const crd of crds) byId.set(`crds/customresourcedefinition-${crd.object.metadata.name}`, crd);
  return {
    code: sections.join('\n\n'),
    otherFiles: aside.files,
    spec,
    notes: [...body.notes, ...notesOn(items, undoHooks), ...notesOnCopies(secrets, items)],
    differenceFrom: (composition) => differenceOfObjects(composition, spec, byId),
  };
}
