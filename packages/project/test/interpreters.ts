// Runs the health checks in rendered files as Argo CD and Flux would, in real Lua and real CEL.
import { Environment } from '@marcbachmann/cel-js';
import { LuaFactory, LuaLibraries } from 'wasmoon';
import { objectsIn } from './support.js';

const factory = new LuaFactory();
const engineWith = async (libraries) => {
  const engine = await factory.createEngine({ openStandardLibs: false, enableProxy: false });
  for (const library of libraries) engine.global.loadLibrary(library);
  return engine;
};
const closed = await engineWith([LuaLibraries.Base, LuaLibraries.Table]);
const open = await engineWith([LuaLibraries.Base, LuaLibraries.Table, LuaLibraries.String]);

const IN_LUA = { Healthy: 'ready', Progressing: 'waiting', Degraded: 'failed' };

const withoutNulls = (object) => JSON.parse(JSON.stringify(object), (_, value) => value ?? undefined);

/** Gives the function that tells an object's state and message, by the settings that were rendered for Argo CD. */
export function argoCdJudge(rendered) {
  const patches = Object.entries(objectsIn(rendered)).filter(([path]) => path.startsWith('_argocd/'));
  const settings = Object.assign({}, ...patches.map(([, { data }]) => data));
  return (live) => {
    const key = `${live.apiVersion.split('/')[0]}_${live.kind}`;
    const script = settings[`resource.customizations.health.${key}`];
    if (!script) return undefined;
    const engine = settings[`resource.customizations.useOpenLibs.${key}`] ? open : closed;
    engine.global.set('obj', withoutNulls(live));
    const { status, message } = engine.doStringSync(script);
    engine.global.setTop(0);
    return { state: IN_LUA[status], message };
  };
}

const cel = new Environment({
  unlistedVariablesAreDyn: true,
  enableOptionalTypes: true,
  homogeneousAggregateLiterals: false,
});

const withIntegers = (object) =>
  JSON.parse(JSON.stringify(object), (_, value) => (Number.isInteger(value) ? BigInt(value) : value));

/** The same for the Kustomizations that were rendered for Flux, which waits while an object has no status. */
export function fluxJudge(rendered) {
  const checks = Object.values(objectsIn(rendered)).flatMap(({ spec }) => spec?.healthCheckExprs ?? []);
  return (live) => {
    const check = checks.find(({ apiVersion, kind }) => apiVersion === live.apiVersion && kind === live.kind);
    if (!check) return undefined;
    if (!live.status) return { state: 'waiting' };
    const variables = withIntegers(live);
    if (check.failed && cel.evaluate(check.failed, variables)) return { state: 'failed' };
    return { state: cel.evaluate(check.current, variables) ? 'ready' : 'waiting' };
  };
}
