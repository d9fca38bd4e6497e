export type Environment = Readonly<Record<string, string | undefined>>;

export interface Credentials {
  readonly headers: Readonly<Record<string, string | string[]>>;
  readonly cert?: string | Buffer | undefined;
  readonly key?: string | Buffer | undefined;
  /** When to ask the source again, in milliseconds since the epoch. A 401 asks sooner. */
  readonly expiresAt?: number | undefined;
}

export type CredentialSource = (signal: AbortSignal) => Promise<Credentials>;

/** How to reach a server. */
export interface Route {
  readonly server: URL;
  readonly tls: {
    readonly ca?: string;
    readonly servername?: string;
    readonly allowPartialTrustChain?: boolean;
    readonly rejectUnauthorized: boolean;
  };
  readonly proxy: URL | undefined;
}

/** Where a cluster is, and how to prove who is asking. */
export interface Target extends Route {
  readonly namespace: string;
  /** The route to a server that this one redirects to. */
  routeTo(server: URL): Route;
  readonly compress: boolean;
  readonly credentials: CredentialSource;
}
