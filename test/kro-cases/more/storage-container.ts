// After kro's examples/azure/storage-container: a chain of owners, and names that Azure restricts.
import { createHash } from 'node:crypto';
import { compose, resource } from '@trivet/core';
import { z } from 'zod';

const spec = z.object({
  location: z.string(),
  environment: z.string().default('dev'),
  containers: z.array(z.string()).min(1).default(['data']),
});

export default compose({ apiVersion: 'cases.example.com/v1alpha1', kind: 'StorageContainer', spec }, (s, self) => {
  const suffix = createHash('md5').update(`${self.namespace}/${self.name}`).digest('hex').slice(0, 6);
  const azureName = `${self.name.replace(/[^a-z0-9]/g, '').slice(0, 18)}${suffix}`;
  const sku = ['prod', 'production'].includes(s.environment.toLowerCase()) ? 'Standard_GRS' : 'Standard_LRS';
  const apiVersion = 'storage.azure.com/v1api20230101';
  let owner = resource('group', { apiVersion: 'resources.azure.com/v1api20200601', kind: 'ResourceGroup', spec: { location: s.location } });
  for (const [id, kind, fields] of [
    ['account', 'StorageAccount', { azureName, location: s.location, sku: { name: sku } }],
    ['blobs', 'StorageAccountsBlobService', {}],
  ] as const) {
    owner = resource(id, { apiVersion, kind, spec: { ...fields, owner: { name: owner.metadata.name } } });
  }
  for (const name of new Set(s.containers)) {
    resource(name, { apiVersion, kind: 'StorageAccountsBlobServicesContainer', spec: { azureName: name, owner: { name: owner.metadata.name } } });
  }
  return { url: `https://${azureName}.blob.core.windows.net` };
});
