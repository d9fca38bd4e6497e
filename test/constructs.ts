// More kinds of construct than `idioms.mjs` samples, over the same spec. Direct's result is the right one.
export const constructs = {
  optionalHandle: 'const db = spec.on ? put("db", spec.name) : undefined; if (spec.on) put("user", db.metadata.uid)',
  optionalHandleChain: 'const db = spec.on ? put("db", 1) : undefined; put("user", orElse(db?.metadata.uid, "none"))',
  optionalHandleTested:
    'const db = when(spec.host, () => put("db", spec.host)); put("user", db ? db.metadata.uid : "none")',
  optionalOrder: 'let first; if (spec.flag) first = put("first", 1); configMap("second", {}, { dependsOn: [first] })',
  eitherHandle:
    'const one = spec.on ? put("a", 1) : put("b", 2); put("user", `${one.metadata.name} ${one.metadata.uid}`)',
  sameIdInBranches: 'spec.on ? put("a", 1) : put("a", 2)',
  nestedLoops:
    'for (const w of spec.workers) for (const x of spec.xs) if (w.public || x === "only") put(`${w.name}-${x}`, spec.host ?? x)',
  dependentLoops: 'for (const w of spec.workers) for (const part of w.name.split("p")) put(`${w.name}-${part}`, part)',
  guardedLoop: 'if (spec.host) for (const x of spec.xs) put(`a-${x}`, spec.host.toUpperCase())',
  siblingsInLoop: 'for (const x of spec.xs) put(`second-${x}`, put(`first-${x}`, x).metadata.uid)',
  eachWithResult:
    'const made = each("w", spec.workers, (w) => put("c", w.public).metadata.name, { key: "name" }); put("all", made.join())',
  eachOfLiveList: 'each("port", svc.spec.ports, (port) => put("c", port.protocol), { key: "port" })',
  whenOfLiveValue:
    'const extra = when(derive(svc.spec.type, (type) => type === "ClusterIP"), () => put("extra", "on")); put("user", orElse(extra.data.v, "off"))',
  orElseOfLiveValue:
    'put("a", orElse(svc.spec.externalName, spec.name)); put("b", orElse(`x${svc.spec.loadBalancerIP}`, "none"))',
  derived:
    'put("a", derive({ s: svc.spec, n: spec.n }, ({ s, n }) => { const [first] = s.ports; const port = first.port + n; return s.externalName?.length ? "no" : `${s.clusterIP.split(".").length}:${port}` }))',
  intOrString: 'put("a", svc.spec.ports[0].targetPort)',
  timestamp: 'put("a", derive(svc.metadata.creationTimestamp, (time) => time.slice(0, 10)))',
  secrets:
    'const s = secret("s", { data: { a: btoa(spec.name) } }); put("a", derive(s.data, (data) => `${data.a} ${atob(data.a)}`)); put("b", secretValue(s, "a"))',
  readiness: 'put("a", isReady(svc)); put("b", isReady(each("x", spec.xs, (x) => put("c", x))))',
  customReadiness:
    'const a = configMap("a", { data: { k: "v" } }, { readyWhen: (live) => live.data.k.startsWith("v") }); put("b", a.metadata.uid)',
  uniqueNames:
    'configMap("a", { metadata: { name: uniqueName(self.name, spec.name, spec.n) }, data: { v: uniqueName(spec.name.toUpperCase() + "_".repeat(3) + "y-".repeat(40)) } })',
  mapEntries: 'for (const [key, value] of Object.entries(spec.labels)) put(`label-${key.replaceAll("/", "-")}`, value)',
  fromEntries: 'configMap("a", { data: Object.fromEntries(spec.workers.map((w) => [w.name, `${w.public}`])) })',
  computedKey: 'configMap("a", { data: { [`${spec.env}.conf`]: spec.name, fixed: "${kept}" } })',
  optionalLabels:
    'configMap("a", { metadata: { labels: spec.on ? { tier: spec.env } : undefined, annotations: { "a.b/c": spec.name } }, immutable: spec.flag && false, data: {} })',
  tableOfObjects:
    'const { size, extra } = { dev: { size: 1 }, staging: { size: 2 }, prod: { size: 3, extra: "x" } }[spec.env]; put("a", `${size} ${extra}`)',
  tableOfFunctions: '({ dev: () => put("a", 1), staging() {}, prod: () => put("b", 2) })[spec.env]()',
  changedAfterChoice:
    'const one = { k: "1" }, two = { k: "2" }; const data = spec.on ? one : two; one.k = "3"; data.j = "4"; configMap("a", { data })',
  pushedSpread: 'const args = ["run"]; args.push(...spec.xs); if (spec.on) args.push("-v"); put("a", args.join(" "))',
  pushedInLoop:
    'const all = ["a"]; for (const x of spec.xs) all.push(x + spec.name); all.push("z"); put("a", all.join())',
  pushedUnderConditions:
    'const all = []; spec.workers.forEach((w) => { if (w.public) all.push(w.name, "!"); for (const x of spec.xs) all.push(x) }); put("a", all.join())',
  assignedInLoop:
    'const data = { k: "v" }; for (const w of spec.workers) if (w.public) data[`${w.name}.conf`] = w.name; configMap("a", { data }); put("b", data.k)',
  computedKeyRead: 'const data = {}; data[spec.env] = "1"; put("a", `${data.prod} ${{ [spec.env]: 2 }.dev}`)',
  celTag: 'put("a", cel`${svc.spec.ports}.exists(p, p.port > ${spec.n}) ? ${spec.name} + "!" : "none"`)',
  ownLabels:
    'configMap("a", { data: { ...self.labels, all: Object.keys(self.annotations).join() + self.labels.team } })',
  assigned: 'configMap("a", { data: Object.freeze(Object.assign({ app: "1" }, spec.labels)) })',
  liveCondition: 'when(svc.spec.clusterIP, () => { const a = put("a", 1); put("b", a.metadata.uid) })',
  liveConditionInBranch: 'if (spec.on) { const db = put("db", 1); when(db.metadata.uid, () => put("a", spec.name)) }',
  liveConditionAroundLoop: 'when(svc.spec.clusterIP, () => { for (const x of spec.xs) put(`a-${x}`, x) })',
  liveConditionInLoop: 'for (const x of spec.xs) when(svc.spec.clusterIP, () => put(`a-${x}`, x))',
  liveSelector:
    'put("a", derive(configMap.external("all", { labels: { of: svc.metadata.uid } }), (all) => all.length))',
  falseSpread: 'if (!spec.on) configMap("a", { data: { ...spec.labels, ...(spec.on && { debug: "true" }) } })',
  editedByBranch:
    'const a = configMap("a", { data: { ...spec.labels } }); edit(a, (draft) => { draft.data.k = "v"; if (spec.on) draft.metadata.labels.on = "yes" })',
  defaultsInPatterns:
    'const f = ({ host = "h", n = 1 }, [first = "none"] = spec.xs) => `${host}${n}${first}`; put("a", f(spec))',
  classes:
    'class Name { constructor(text) { this.text = text } get upper() { return this.text.toUpperCase() } } put("a", spec.on ? new Name(spec.name).upper : "")',
  containers: `deployment("a", { spec: { replicas: spec.flag ? 2 : undefined, selector: { matchLabels: { app: "a" } }, template: { metadata: { labels: { app: "a" } }, spec: { containers: [{
    name: "a", image: "a", args: spec.on ? spec.xs : undefined, resources: { limits: { memory: \`\${spec.xs.length + 1}Gi\` } },
    env: [{ name: "A", value: spec.host }, ...spec.workers.map((w) => ({ name: w.name, value: \`\${w.public}\` })), ...(spec.on ? [{ name: "B", valueFrom: { fieldRef: { apiVersion: "v1", fieldPath: "metadata.name" } } }] : [])],
  }] } } } }, { readyWhen: "exists" })`,
};
