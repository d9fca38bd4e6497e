// The pages in docs/api, made from the doc comments in the packages' declaration files.
import { declarationOf, exportsOf, isGenerated, keyOf, usedBy } from './declarations.js';

const NOTICE = '<!-- Generated from the doc comments. To renew it: npx vitest run test/exports --update -->';

const withoutPrivateMembers = (source) =>
  source.replace(/^(?: +\/\*\*(?:(?!\*\/)[\s\S])*\*\/\n)? +(?:private .*|#private;)\n/gm, '');

function markdownOf(comment) {
  return comment
    .replace(/^\/\*\*\s*|\s*\*\/\s*$/g, '')
    .replace(/^ ?\* ?/gm, '')
    .replace(/\{@link ([\w.]+)\}/g, '`$1`')
    .replace(/^@param (\w+) (?:- )?/gm, '- `$1`: ')
    .replace(/\n*^@example\n/gm, '\n\n')
    .trim();
}

/** The signature, with the comments of its fields, and then the prose and the examples. */
function entryOf(title, { statements, text }) {
  if (!statements) return `### ${title}\n\nThe same as \`${text.replace(' from ', '` of `')}\`.`;
  const signature = statements.map(({ commented }) => withoutPrivateMembers(commented.trimEnd())).join('\n');
  const prose = statements.map(({ comment }) => markdownOf(comment)).filter(Boolean);
  // A field's own comment may hold an example, and so three backticks.
  const fence = signature.includes('```') ? '````' : '```';
  return [`### ${title}`, `${fence}ts\n${signature}\n${fence}`, ...prose].join('\n\n');
}

const isType = ({ text }) => /^(type|interface) /.test(text);

/** As GitHub makes them: in lower case, and with a number from the second heading on that gives the same. */
function anchorOf(name, headings) {
  const slug = name.toLowerCase();
  const earlier = headings.get(slug) ?? 0;
  headings.set(slug, earlier + 1);
  return earlier === 0 ? slug : `${slug}-${earlier}`;
}

function sectionOf({ specifier, types }, { shown, headings }) {
  const all = exportsOf(types).map((name) => [name, declarationOf(types, name)]);
  const written = all.filter(([, declaration]) => !isGenerated(declaration));
  const generated = all.filter(([, declaration]) => isGenerated(declaration) && !isType(declaration));
  const valuesFirst = written.sort(([, a], [, b]) => isType(a) - isType(b));
  for (const [, declaration] of written) shown.set(keyOf(declaration), declaration);

  const parts = [`## ${specifier}`];
  if (written.length > 0) parts.push(valuesFirst.map(([name]) => `[${name}](#${anchorOf(name, headings)})`).join(', '));
  if (generated.length > 0) {
    const factories = generated.map(([name]) => `\`${name}\``).join(', ');
    parts.push(`These factories are generated, and your editor shows the fields of their kinds: ${factories}.`);
  }
  return [...parts, ...valuesFirst.map(([name, declaration]) => entryOf(name, declaration))].join('\n\n');
}

function innerSection(shown) {
  const inner = [];
  // A Map's iterator also visits what is added on the way.
  for (const declaration of shown.values()) {
    for (const used of usedBy(declaration)) {
      if (shown.has(keyOf(used)) || isGenerated(used)) continue;
      shown.set(keyOf(used), used);
      inner.push(used);
    }
  }
  if (inner.length === 0) return [];
  inner.sort((a, b) => a.name.localeCompare(b.name, 'en'));
  return [
    '## Not exported, but part of the above',
    ...inner.map((declaration) => entryOf(declaration.name, declaration)),
  ];
}

export function referencePage({ name, description }, entries) {
  const page = { shown: new Map(), headings: new Map() };
  const sections = entries.map((entry) => sectionOf(entry, page));
  return `${[NOTICE, `# API of ${name}`, `${description}.`, ...sections, ...innerSection(page.shown)].join('\n\n')}\n`;
}

export function indexPage(libraries) {
  const rows = libraries.map(({ name, manifest }) => `| [${manifest.name}](${name}.md) | ${manifest.description} |`);
  const introduction =
    'To write a composition you need `core` and `kinds`. [Authoring](../authoring.md) explains their rules.';
  return `${[NOTICE, '# API reference', introduction, ['| Package | Holds |', '| --- | --- |', ...rows].join('\n')].join('\n\n')}\n`;
}
