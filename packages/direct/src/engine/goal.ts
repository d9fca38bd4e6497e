import type { KubeObject } from '@trivet/client';
import type { ReleaseStage } from '@trivet/core/backend';
import type { Verdict } from '@trivet/core/readiness';
import type { Change } from '../events.js';
import type { Desired, DesiredRelease, InstanceRecord, RecordedMember, StatusValues } from '../state/format.js';

/** What is to be brought about: a composition, or a stored revision. The rest of the engine cannot tell which. */
export interface Goal extends Pick<InstanceRecord, 'composition' | 'graph' | 'statusFrom'> {
  /** The objects whose names are known before anything runs. */
  readonly expected: readonly RecordedMember[];
  /** The kinds that CRDs, XRDs and RGDs among those define, as `groupKind` gives them. */
  readonly definedKinds: ReadonlySet<string>;
  /** The values of Secrets that are known before anything runs. */
  readonly secrets?: readonly string[];
  /** It is a stored revision. Going back to that must not cost any data. */
  readonly goesBack?: true;
  /** The nodes that come before and after the objects of a chart. */
  readonly stages: ReadonlyMap<string, ReleaseStage['stage']>;
  /** Whether an object whose name is not known yet may turn out to be the member with this id. */
  mayName(id: string): boolean;
  /** Does one node's work. Its dependencies are done. */
  run(node: string, placer: Placer): Promise<void>;
  status(): StatusValues;
}

/** What a goal may ask of the engine. */
export interface Placer {
  /** Looks these objects up and enters them in the record. Refuses them all if one is somebody else's. */
  claim(members: readonly RecordedMember[]): Promise<void>;
  /** A claimed object, as it was found. */
  found(member: RecordedMember): KubeObject | undefined;
  /** Begins a chart's release, before any of its objects. */
  start(release: DesiredRelease): Promise<void>;
  /** Applies one claimed object, and waits for it unless nothing needs that. */
  place(desired: Desired, judge: (live: KubeObject) => Verdict): Promise<Applied>;
}

export interface Applied {
  readonly change: Change;
  readonly live: KubeObject;
  /** The object is not quite as its manifest says, and a warning has said why. */
  readonly isPartial?: true;
  /** It is shared, and another instance writes it. */
  readonly isJoined?: true;
}
