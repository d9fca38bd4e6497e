import { isConstant, type JsonObject, type Path, TrivetError, valueAt } from '@trivet/tracking';
import { identityKey } from '../identity.js';
import { isSecretKind } from '../kinds/facts.js';
import { nameProblem, namespaceProblem } from '../kinds/names.js';
import { rowOf } from '../kinds/table.js';
import type { Declaration, Graph, Manifest, ResourceDeclaration } from '../model.js';
import { asksForProtection, withProtection } from '../protect.js';
import { stageOf } from '../release.js';
import { encodeBase64 } from '../secret-data.js';
import { placesOf } from '../secrets/declared.js';
import { maskedError } from '../secrets/masked-error.js';
import { asRefusal } from '../trace/body.js';
import { duplicateKey, expand, idOf, stepsOf } from './expand.js';
import type { Bindings } from './expression.js';
import { layOut } from './layout.js';
import { Sources } from './sources.js';
import type { BlockedMember, Evaluator, Member, Target, Wait, World } from './types.js';

const ALPHABET = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789';

function randomText(length: number): string {
  const { randomInt } = process.getBuiltinModule('node:crypto');
  return Array.from({ length }, () => ALPHABET[randomInt(ALPHABET.length)]).join('');
}

const keyOf = ({ source, path }: Wait): string => (path ? `${source}\0${path.join('\0')}` : source);

function distinct(waits: readonly Wait[]): readonly Wait[] {
  if (waits.length < 2) return waits;
  const byKey = new Map<string, Wait>();
  for (const wait of waits) byKey.set(keyOf(wait), wait);
  return byKey.size === waits.length ? waits : [...byKey.values()];
}

/** The one evaluator. `bindings` gives values to the variables of a symbolic graph. */
export function createEvaluator(graph: Graph, world: World, bindings: Bindings = new Map()): Evaluator {
  const sources = new Sources(graph, world, bindings);
  const { masker } = sources;
  const { isSecret, secrets = [] } = graph;
  const placesOfSecrets = placesOf(secrets);
  masker.conceal(secrets);
  const owners = new Map<string, string>();
  const generated = new Map<string, string>();

  function checkIdentity({ id, declaration, identity }: Target): void {
    if (!identity || declaration.role === 'extension') return;
    const key = identityKey(identity);
    const badName = nameProblem(identity.name, rowOf(declaration.type).name);
    const badNamespace = declaration.type.namespaced && namespaceProblem(identity.namespace);
    if (badName || badNamespace) {
      throw new TrivetError(
        'invalid-name',
        masker.mask(badName ? `The name ${badName}.` : `The namespace ${badNamespace}.`),
        {
          fix: badName
            ? 'Choose another id, or set metadata.name; uniqueName(…) always gives a legal one.'
            : 'Choose another.',
          id,
          site: declaration.site,
        },
      );
    }
    if (declaration.role !== 'resource') return;
    const owner = owners.get(key) ?? id;
    if (owner !== id) {
      const problem = `This and ${owner} are both the ${identity.kind} "${identity.name}".`;
      throw new TrivetError('name-collision', problem, { fix: 'Give one another name.', id, site: declaration.site });
    }
    owners.set(key, id);
  }

  /** Adds the random values of a generated Secret: those that it already has, or else new ones. */
  function generate(
    target: Target,
    { keys, length }: NonNullable<ResourceDeclaration['generated']>,
    secret: JsonObject,
    waits: Wait[],
  ): Path[] {
    const live = sources.observe(target);
    const data: JsonObject = { ...(secret.data as JsonObject) };
    secret.data = data;
    return keys.flatMap((key): Path[] => {
      const slot = `${target.id}/${key}`;
      const value =
        valueAt(live, ['data', key]) ??
        generated.get(slot) ??
        (world.generate ? encodeBase64(randomText(length)) : undefined);
      if (typeof value !== 'string') {
        waits.push({ source: target.id, path: ['data', key], reason: 'is generated when it is first deployed' });
        return [['data', key]];
      }
      generated.set(slot, value);
      data[key] = value;
      return [];
    });
  }

  function included(declaration: Declaration, bound: Bindings): Member {
    const waits: Wait[] = [];
    const evaluation = sources.evaluation(waits, true, bound);
    const steps = declaration.steps.every(isConstant) ? undefined : stepsOf(declaration, evaluation);
    const { value, unknown, sensitive } = layOut(declaration.template, evaluation, isSecret);
    const target = sources.target(declaration, bound);
    const written = (declaration.role === 'extension' ? {} : value) as Manifest;
    const manifest = asksForProtection(declaration) ? withProtection(written) : written;
    if (declaration.role === 'resource' && isSecretKind(declaration.type)) {
      if (declaration.generated) unknown.push(...generate(target, declaration.generated, manifest, waits));
      masker.concealSecret(manifest as JsonObject);
      for (const map of ['data', 'stringData'])
        for (const key of Object.keys(manifest[map] ?? {})) sensitive.push([map, key]);
    } else if (declaration.role === 'resource') {
      sensitive.push(...placesOfSecrets(manifest));
    }
    checkIdentity(target);
    if (!world.ignoreOrder) for (const source of declaration.dependsOn) waits.push(...sources.unready(source, bound));

    const { id, identity } = target;
    if (waits.length > 0 || unknown.length > 0) {
      // A release's hooks are known, even while some of their values are not.
      const preview = stageOf(declaration) ? (value as Manifest) : manifest;
      return blocked(target, steps, waits, { preview, unknown, sensitive });
    }
    const member = { id, declaration, identity, state: 'resolved' as const, manifest, sensitive };
    return declaration.role === 'extension' ? { ...member, input: value } : member;
  }

  // Fields are spelt out, as a spread followed by further fields is many times slower.
  const blocked = (
    { id, declaration, identity }: Target,
    /** Given unless the id is fixed. */
    steps: readonly (string | undefined)[] | undefined,
    waits: readonly Wait[],
    { preview, unknown, sensitive }: Pick<BlockedMember, 'preview' | 'unknown' | 'sensitive'>,
  ): BlockedMember => ({
    id,
    declaration,
    identity,
    state: 'blocked',
    waits: distinct(waits),
    undecided: !preview || steps?.includes(undefined) === true,
    preview,
    unknown,
    sensitive,
    covers(otherId: string): boolean {
      if (!steps) return otherId === id;
      const other = otherId.split('/');
      return other.length === steps.length && steps.every((step, index) => step === undefined || step === other[index]);
    },
  });

  function members(declaration: Declaration): Member[] {
    if (declaration.frames.length === 0) return [included(declaration, bindings)];
    const waits: Wait[] = [];
    const seen = new Set<string>();
    return Array.from(expand(declaration, sources.evaluation(waits)), (branch): Member => {
      if (branch.state === 'included') {
        const member = included(declaration, branch.evaluation.bindings);
        if (seen.has(member.id) && !(member.state === 'blocked' && member.undecided)) throw duplicateKey(member.id);
        seen.add(member.id);
        return member;
      }
      const causes = [...waits];
      const steps = stepsOf(declaration, branch.evaluation);
      const target = { id: idOf(steps), declaration, identity: undefined };
      if (branch.state === 'excluded') return { ...target, state: 'excluded' };
      return blocked(target, steps, causes, { preview: undefined, unknown: [[]], sensitive: [] });
    });
  }

  const placed = <Result>({ site, id }: { site: Graph['site']; id?: string }, fn: () => Result): Result => {
    try {
      return fn();
    } catch (error) {
      throw maskedError(asRefusal(error, 'readyWhen', site, id), masker);
    }
  };

  return {
    members: (declaration) => placed(declaration, () => members(declaration)),
    verdict: (target) => placed(target.declaration, () => sources.verdict(target)),
    status: () =>
      placed(
        graph,
        () => (layOut(graph.status, sources.evaluation([], false), isSecret, true).value ?? {}) as JsonObject,
      ),
    evaluation: () => sources.evaluation([]),
    mask: (text) => masker.mask(text),
    conceal: (value) => masker.conceal(value),
    secrets: () => masker.secrets(),
  };
}
