// One small body for each construct of the language, and for each way out of lifted code, over the spec of `idioms.mjs`.

/** Plain JavaScript's result is the right one, on every back end. */
export const grammar = {
  constructorCounts:
    'let n = 1; class A { id = n++ } const a = spec.name === "prod" ? new A().id : 0; put("a", `${a} ${new A().id}`)',
  keyUnderTextCondition:
    'put("a", "k" in (spec.host ? { k: 1 } : {})); put("b", Object.hasOwn({ ...(spec.xs[1] && { k: 1 }) }, "k"))',
  functionConstructor:
    'function A(x) { this.all = []; if (x) this.all.push(x) } for (const x of spec.xs) put(`a-${x}`, new A(x).all)',
  privateField:
    'class A { #n = 0; up() { this.#n++ } get n() { return this.#n } } const a = new A(); spec.on && a.up(); if (spec.n > 1) a.up(); put("a", a.n)',
  staticField:
    'class A { static n = 0; static #m = 1; static up() { A.n += A.#m++ } } if (spec.on) A.up(); A.up(); put("a", A.n)',
  setter: 'const o = { set v(x = "d") { this.kept = x } }; o.v = spec.host; put("a", o.kept)',
  superCall:
    'class A { f(x) { return x + 1 } } class B extends A { f(x) { return spec.on ? super.f(x) : x } } put("a", new B().f(spec.n))',
  generator: 'function* g() { yield "a"; if (spec.on) yield spec.name; yield* ["b"] } put("a", [...g()].join())',
  generatorFromOutside:
    'function* g() { let n = 0; for (;;) yield n++ } const ids = g(); if (spec.name === "prod") ids.next(); put("a", ids.next().value)',
  iteratorInPattern: 'const all = [1, 2, 3].values(); if (spec.on) { const [_] = all } put("a", all.next().value)',
  globalRegExp: 'const r = /a/g; if (spec.on) r.test("aa"); put("a", r.lastIndex)',
  searchParams: 'const q = new URLSearchParams(); spec.name !== "a" && q.set("s", "1"); put("a", q)',
  urlSetter: 'const u = new URL("https://a.example"); if (spec.on) u.port = "8"; put("a", u.href)',
  date: 'const d = new Date(0); if (spec.on) d.setUTCFullYear(2000); put("a", d.toISOString())',
  mapAndSet:
    'const m = new Map(), s = new Set(); if (spec.on) m.set("a", spec.name); spec.flag && s.add(1); put("a", `${m.get("a")} ${s.size}`)',
  tryAbsent: 'let v; try { v = spec.workers[1].name.toUpperCase() } catch (e) { v = e.message } put("a", v)',
  tryThrow:
    'const f = () => { if (spec.n > 1) throw new Error("big"); return "ok" }; let v = ""; try { v += f() } catch ({ message }) { v += message } finally { v += "." } put("a", v)',
  finallyReturns:
    'const f = () => { try { if (spec.on) throw 1; return "a" } finally { if (spec.on) return "b" } }; put("a", f())',
  aliasOfPushed:
    'const a = ["x"], o = { a }; a.push(...spec.xs); if (spec.on) o.a.push("y"); put("a", `${o.a} ${a.length} ${o.a === a} ${JSON.stringify(o)}`)',
  chosenList:
    'const a = [], b = []; for (const w of spec.workers) (w.public ? a : b).push(w.name); put("a", `${a}|${b}`)',
  keptIdentity:
    'const main = { env: [] }, all = [main]; if (spec.on) all.push({ env: ["s"] }); if (spec.flag) main.env.push("f"); all[0].env.push("z"); put("a", JSON.stringify(all))',
  keyOrder:
    'const o = {}; if (spec.on) o.x = 1; o.y = 2; o.x = 3; if (spec.flag) delete o.y; o[7] = 0; put("a", JSON.stringify(o))',
  missingIsNotUndefined:
    'const o = {}; if (spec.on) o.k = spec.host; put("a", `${{ k: "d", ...o }.k} ${"k" in o} ${Object.keys(o).length}`)',
  restOfSpec: 'const { name, xs, workers, labels, ...others } = spec; put("a", JSON.stringify(others))',
  restOfMap: 'const { team, ...others } = spec.labels; put("a", Object.keys(others))',
  restParameter:
    'const f = (first = "d", ...more) => `${first}:${more.length}:${more}`; put("a", f(spec.host, "m", ...spec.xs))',
  argumentsObject:
    'function f() { return arguments.length + arguments[0] } put("a", f(spec.name, ...(spec.on ? [1] : [])))',
  hoistedVar:
    'function f() { if (spec.on) { var v = "a" } v ??= ""; for (var i = 0; i < 2; i++) v += i; return v + i } put("a", f())',
  labelled:
    'let t = ""; outer: for (const a of [1, 2]) { for (const b of [1, 2]) { if (spec.n > a * b) continue outer; if (spec.flag) break outer; t += a + "" + b } } put("a", t)',
  search:
    'const f = () => { for (const w of spec.workers) { if (!w.public) return w.name } return "none" }; put("a", f())',
  breakFromList: 'for (const x of spec.xs) { put(`a-${x}`, x); if (x === "a") break }',
  counting: 'for (let i = 1; i <= spec.n % 4; i += 2) put(`a-${i}`, i)',
  counter: 'let port = 80; for (const x of spec.xs) put(`a-${x}`, port++); put("next", port)',
  position: 'spec.xs.forEach((x, i) => put(`a-${i}`, x))',
  forIn:
    'let t = ""; for (const k in spec.labels) t += k; for (const k in { a: 1, ...(spec.on && { b: 1 }) }) t += k; put("a", t)',
  chosenFunction:
    'const f = spec.on ? (x) => x + 1 : Math.abs; put("a", f(spec.n) + f.call(null, 1) + f.bind(null, -2)())',
  toText: 'const o = { toString: () => spec.name }; put("a", `${o}` + (o + "") + [spec.host, o] + (o < "b"))',
  tagged:
    'const t = (parts, ...values) => parts.map((part, i) => part + (values[i] ?? "")).join(""); put("a", t`a${spec.host}b${spec.n}`)',
  logicalAssignment:
    'const o = { a: spec.host }; o.a ??= "d"; o.b ||= spec.note; let c = spec.on; c &&= spec.n; put("a", JSON.stringify([o, c]))',
  deleteChain: 'const o = { a: { b: 1 } }; if (spec.on) delete o.a?.b; put("a", JSON.stringify(o))',
  defineProperty: 'const o = {}; if (spec.on) Object.defineProperty(o, "k", { get: () => "v" }); put("a", o.k)',
  symbolKey: 'const k = Symbol(), o = {}; if (spec.on) o[k] = "v"; put("a", o[k])',
  frozenCopy: 'const o = structuredClone({ a: [spec.name] }); if (spec.on) o.a.push("b"); put("a", o.a)',
  nodeOnAnEnum: 'put("a", process.getBuiltinModule("path").join("/a", spec.env, spec.on ? ".." : "b"))',
  bitsOfAChoice: 'let n = 1; if (spec.on) n |= 4; if (spec.flag) n <<= 1; put("a", n.toString(2))',
  checksum:
    'const sum = createHash("sha256"); sum.update(spec.name); if (spec.on) sum.update("!"); put("a", sum.digest("hex"))',
  filled: 'put("a", Array(spec.n % 3).fill("x").concat([...Array(spec.n % 2).keys()].map(String)))',
  lengthInPattern:
    'const all = ["a"]; all.push(...spec.xs); const { length, 0: first } = all; put("a", first + length)',
  filledIn:
    'put("a", "<name> and <name>".replace("<name>", spec.env).replace(/<\\w+>/g, "") + "a {x} {x}".replace(/\\{x\\}/g, spec.env + spec.n))',
  lodash:
    'put("a", JSON.stringify([_.includes(["prod", "a"], spec.name), _.merge({ a: { b: 1 } }, { a: { c: spec.name } }), _.startCase(spec.env)]))',
  liveJson: 'put("a", JSON.stringify({ ip: svc.spec.clusterIP, name: spec.name }, null, 1))',
  liveChecksum: 'put("a", createHash("md5").update(`${svc.spec.clusterIP}`).digest("hex"))',
};

/** They are right on direct and Crossplane. kro refuses each at its line. */
export const beyondKro = {
  nodeFunction: 'put("a", process.getBuiltinModule("net").isIP(spec.name))',
  nodeFunctionInBranch:
    'put("a", 1); if (spec.name === "rare") put("b", process.getBuiltinModule("util").format("%j", { a: [`x${spec.note}`] }))',
  hiddenInInstance: 'const u = new URLSearchParams(); u.set("a", spec.name); put("a", u)',
  hiddenInMap: 'put("a", new Map([[spec.name, 1]]).get("a"))',
  callbackToNode:
    'put("a", process.getBuiltinModule("util").inspect({ [Symbol.for("nodejs.util.inspect.custom")]: () => 1, a: spec.name }))',
  packageOnText: 'put("a", _.kebabCase(spec.name))',
  evaluated: 'put("a", eval("spec.name === \'a\'"))',
  constructed: 'put("a", new Function("s", "return s === \'a\'")(spec.name))',
  yieldedFromSpec: 'function* g() { for (const x of spec.xs) yield x } put("a", [...g()])',
  whileOnSpec: 'let n = spec.n % 5, t = ""; while (n > 0) { t += n; n -= 2 } put("a", t)',
  sortedBySpec: 'put("a", [spec.n, 3].concat(spec.xs.map((x) => x.length)).sort((a, b) => a - b))',
  setInLoop: 'const s = new Set(); for (const x of spec.xs) s.add(x); put("a", s.size)',
  readsWhatItAdds: 'let t = ""; for (const x of spec.xs) t = x + t; put("a", t)',
  changedAfterMap:
    'const shared = { a: 1 }; const all = spec.xs.map(() => shared); shared.a = 2; put("a", all.map((o) => o.a))',
  urlInTry: 'let v; try { v = new URL(spec.name).host } catch { v = "none" } put("a", v)',
  spreadBesideAccessor: 'put("a", { ...spec.labels, get b() { return 1 } }.team)',
  otherHash: 'put("a", createHash("sha1").update(spec.name).digest("hex"))',
  replacedByFunction: 'put("a", spec.name.replace(/./g, (c) => c + c))',
  parsed: 'put("a", JSON.parse(`"${spec.note}"`))',
};
