// Ordinary TypeScript that people write in a composition.
//
// Each case is the body of `(spec, self) => { ... }`. `put(id, value)` stands for
// `configMap(id, { data: { v: `${value}` } })`. The right answer is always what plain JavaScript
// gives for the same spec, so no expected output is stored: run the body with a recording `put`.
//
//   compiles    gives the right objects on every back end, for every sample
//   mayRefuse   right on direct and Crossplane; on kro either right, or refused with file and line
//   refused     JavaScript cannot compute it when the body runs; every back end refuses it with file and line
//   harmless    looks like misuse and is not; no back end refuses it or warns

export const schema = `z.object({
  name: z.string(),
  env: z.enum(['dev', 'staging', 'prod']),
  on: z.boolean(),
  flag: z.boolean().optional(),
  n: z.int(),
  host: z.string().optional(),
  note: z.string().default(''),
  xs: z.array(z.string()),
  workers: z.array(z.object({ name: z.string(), public: z.boolean() })),
  labels: z.record(z.string(), z.string()),
})`;

export const prelude = `
const MIN = 2;
const SIZES = { dev: 'small', staging: 'medium', prod: 'large' };
const tier = (env) => (env === 'prod' ? 'gold' : 'bronze');
const sidecar = (id, target) => put(id, 'proxy:' + target);
`;

export const samples = [
  {
    name: 'Shop',
    env: 'prod',
    on: true,
    flag: true,
    n: 7,
    host: 'shop.example',
    note: 'hi',
    xs: ['a', 'b'],
    workers: [
      { name: 'api', public: true },
      { name: 'cron', public: false },
    ],
    labels: { team: 'x' },
  },
  { name: 'a', env: 'dev', on: false, n: 0, note: '', xs: [], workers: [], labels: {} },
  {
    name: 'x ${y} "z"',
    env: 'staging',
    on: true,
    flag: false,
    n: 1000000,
    host: '',
    note: '',
    xs: ['only'],
    workers: [{ name: 'db', public: false }],
    labels: { 'a.b/c': '', app: 'mine' },
  },
];

export const compiles = {
  template: 'put("a", `${spec.name}-db:${spec.n}`)',
  concatenation: 'put("a", "port " + spec.n + " of " + spec.name)',
  literalDollarBrace: 'put("a", "echo ${HOME} " + spec.name)',
  ternary: 'put("a", spec.env === "prod" ? "big" : "small")',
  ternaryInTemplate: 'put("a", `http${spec.on ? "s" : ""}://x`)',
  ternaryInHelper: 'put("a", tier(spec.env))',
  closureConstant: 'put("a", spec.n > MIN ? spec.n : MIN)',
  lookupTable: 'put("a", SIZES[spec.env])',
  negation: 'put("a", !spec.on)',
  conjunction: 'put("a", spec.on && spec.n > 1)',
  arithmetic: 'put("a", `${spec.n * 256 + 1}Mi`)',
  integerDivision: 'put("a", Math.ceil(spec.n / 2))',
  maximum: 'put("a", Math.max(spec.n, MIN))',
  twoDefaults: 'put("a", spec.host ?? "one"); put("b", spec.host ?? "two")',
  orOnEmptyString: 'put("a", spec.note || "none")',
  orOnZero: 'put("a", spec.n || 2)',
  optionalChain: 'put("a", spec.host?.length ?? -1)',
  upperCase: 'put("a", spec.name.toUpperCase())',
  methodOnTemplate: 'put("a", `${spec.name}-config`.slice(0, 8))',
  join: 'put("a", spec.xs.map((x) => `--host=${x}`).join(" "))',
  length: 'put("a", spec.xs.length)',
  includes: 'put("a", spec.xs.includes("b"))',
  some: 'put("a", spec.workers.some((w) => w.public))',
  spreadList: 'put("a", ["first", ...spec.xs].join(","))',
  spreadMap: 'configMap("a", { data: { app: "ours", ...spec.labels } })',
  conditionalSpread: 'configMap("a", { data: { k: "v", ...(spec.on ? { debug: "true" } : {}) } })',
  absentOptionalField: 'configMap("a", { data: { k: "v", host: spec.host } })',
  ifResource: 'if (spec.on) put("a", 1)',
  ifOptionalBoolean: 'if (spec.flag) put("a", 1)',
  ifOptionalString: 'if (spec.host) put("a", spec.host)',
  ifElseSameId: 'if (spec.on) put("a", "yes"); else put("a", "no")',
  ifThroughVariable: 'const prod = spec.env === "prod"; if (prod) sidecar("a", spec.name)',
  destructured: 'const { on, name } = spec; if (on) put("a", name)',
  earlyReturn: 'put("a", 1); if (!spec.on) return; put("b", 2)',
  mutationUnderIf: 'const data = { k: "v" }; if (spec.on) data.debug = "true"; configMap("a", { data })',
  pushUnderIf: 'const args = ["run"]; if (spec.n > 1) args.push("--ha"); put("a", args.join(" "))',
  switchStatement:
    'let v; switch (spec.env) { case "prod": v = 3; break; case "staging": v = 2; break; default: v = 1 } put("a", v)',
  forOf: 'for (const x of spec.xs) put(`item-${x}`, x)',
  forEachThroughHelper: 'spec.workers.forEach((w) => sidecar(`proxy-${w.name}`, w.name))',
  filteredLoop: 'for (const w of spec.workers) if (w.public) put(`edge-${w.name}`, w.name)',
};

export const mayRefuse = {
  countedLoop: 'for (let i = 0; i < Math.min(spec.n, 3); i++) put(`shard-${i}`, i)',
  accumulatingLoop: 'let all = ""; for (const x of spec.xs) all += x; put("a", all)',
  reduce: 'put("a", spec.xs.reduce((sum, x) => sum + x.length, 0))',
  fraction: 'put("a", spec.n / 2)',
  base64: 'put("a", Buffer.from(`${spec.name}`).toString("base64"))',
  json: 'put("a", JSON.stringify({ z: spec.n, a: spec.name }))',
  regex: 'put("a", spec.name.replace(/[^a-z]/g, "-"))',
  objectKeys: 'put("a", Object.keys(spec.labels).length)',
  set: 'put("a", new Set(spec.xs).size)',
  encode: 'put("a", encodeURIComponent(spec.name))',
};

// `svc` is a Service declared just before; its cluster IP is known only once it exists.
// These hold exactly for lifted code, and as far as replay can see for the rest.
export const refused = {
  branchOnPending: 'if (svc.spec.clusterIP) put("a", 1)',
  compareOnPending: 'put("a", svc.spec.clusterIP === "None" ? "headless" : "routed")',
  defaultOnPending: 'put("a", svc.spec.externalName ?? "none")',
  arithmeticOnPending: 'put("a", svc.metadata.generation * 2)',
  mangledPending: 'put("a", `${svc.spec.clusterIP}`.toUpperCase())',
  encodedPending: 'put("a", btoa(`${svc.spec.clusterIP}`))',
  conjunctionOfPendings: 'put("a", svc.spec.clusterIP && svc.spec.type)',
  splitToken: 'put("a", `${svc.spec.clusterIP}`.split(".")[0])',
  escapedToken: 'put("a", encodeURIComponent(`${svc.spec.clusterIP}`))',
  spreadPending: 'put("a", [...svc.spec.clusterIPs].length)',
  duplicateId: 'put("a", 1); put("a", 2)',
};

export const harmless = {
  unusedPending: 'const ip = svc.spec.clusterIP; put("a", 1)',
  preparedForAnotherBranch: 'const url = `http://${svc.spec.clusterIP}`; put("a", spec.on ? url : "off")',
  jsonOfPending: 'put("a", JSON.stringify({ host: svc.spec.clusterIP }))',
  joinedPending: 'put("a", ["host", svc.spec.clusterIP].join("="))',
};
