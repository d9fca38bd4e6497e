/** What proves to a registry who is asking. */
export type Credentials =
  | { readonly username: string; readonly password: string }
  /** Exchanged for a token at the registry's token service. */
  | { readonly identityToken: string }
  /** Sent to the registry as it is. */
  | { readonly registryToken: string };

export interface Login {
  readonly credentials: Credentials | undefined;
  /** Where they were looked for, for messages. */
  readonly source: string;
}

export function basicAuthorization(credentials: Credentials | undefined): string | undefined {
  if (!credentials || !('password' in credentials)) return undefined;
  return `Basic ${Buffer.from(`${credentials.username}:${credentials.password}`).toString('base64')}`;
}
