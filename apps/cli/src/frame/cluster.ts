import { type Client, type ClientOptions, createClient, type TypeRef } from '@trivet/client';
import { CliError } from './errors.js';

export type ClusterOptions = Pick<ClientOptions, 'kubeconfig' | 'context' | 'insecureSkipTlsVerify'>;

/** A client for a cluster that has a back end's controller installed, going by a kind that comes with it. */
export async function connectTo(controller: string, type: TypeRef, options: ClusterOptions): Promise<Client> {
  const { kubeconfig, context, insecureSkipTlsVerify } = options;
  const client = await createClient({ kubeconfig, context, insecureSkipTlsVerify, retry: { attempts: 4 } });
  if (await client.resource(type)) return client;
  const message = `${client.server} has no ${controller}: it does not serve ${type.kind} in ${type.apiVersion}.`;
  throw new CliError('no-controller', message, `Install ${controller}, or choose another --context.`);
}
