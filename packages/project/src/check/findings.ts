import { TrivetError } from '@trivet/core';

/** One thing that is wrong with one instance. */
export interface Finding {
  /** The instance's id. */
  readonly instance: string;
  readonly error: TrivetError;
}

/** Something that the user should know of an instance. */
export interface Note {
  readonly instance: string;
  readonly message: string;
}

function describe({ instance, error }: Finding, isFixShared: boolean): string {
  const { source, id, problem, fix } = error;
  const parts = [instance, source && `${source.file}:${source.line}`, id, problem];
  const text = parts.filter(Boolean).join(': ');
  return isFixShared ? text : `${text}\n${fix}`;
}

const distinct = (texts: readonly string[]): string[] => [...new Set(texts)];

function summarize(findings: readonly Finding[]): { code: string; problem: string; fix: string } {
  const [code = '', otherCode] = distinct(findings.map(({ error }) => error.code));
  const [fix = '', otherFix] = distinct(findings.map(({ error }) => error.fix));
  const isFixShared = otherFix === undefined;
  const texts = findings.map((finding) => describe(finding, isFixShared));
  const list = texts.map((text) => `\n  ${text.replaceAll('\n', '\n    ')}`).join('');
  return {
    code: otherCode === undefined ? code : 'invalid-project',
    problem: texts.length === 1 ? texts.join('') : `${texts.length} problems:${list}`,
    fix: isFixShared ? fix : 'Correct them, and run it again.',
  };
}

/**
 * All that is wrong with a project's instances. Its `code` is that of the findings if they have the same, and otherwise
 * `invalid-project`.
 *
 * @example
 * ```ts
 * import { type Project, ProjectError, renderProject } from '@trivet/project';
 *
 * export async function findingsOf(project: Project) {
 *   try {
 *     await renderProject(project);
 *     return [];
 *   } catch (error) {
 *     if (error instanceof ProjectError) return error.findings;
 *     throw error;
 *   }
 * }
 * ```
 */
export class ProjectError extends TrivetError {
  constructor(readonly findings: readonly Finding[]) {
    const { code, problem, fix } = summarize(findings);
    super(code, problem, { fix, options: distinct(findings.flatMap(({ error }) => error.options)), source: undefined });
  }
}

/** Gathers what is wrong, so that all of it is reported together. */
export class Findings {
  readonly all: Finding[] = [];
  readonly notes: Note[] = [];

  add(instance: string, ...errors: TrivetError[]): void {
    for (const error of errors) this.all.push({ instance, error });
  }

  note(instance: string, ...messages: string[]): void {
    for (const message of messages) this.notes.push({ instance, message });
  }

  /** Takes a refusal as a finding. Anything else, such as an abort, is thrown on. */
  addThrown(instance: string, thrown: unknown): void {
    if (!(thrown instanceof TrivetError)) throw thrown;
    this.add(instance, thrown);
  }

  /** With `ids`, only the findings about those instances count. */
  throwIfAny(ids?: ReadonlySet<string>): void {
    const counted = this.all.filter(({ instance }) => ids?.has(instance) ?? true);
    if (counted.length > 0) throw new ProjectError(counted);
  }
}
