import { compose } from '@trivet/core';
import { WebAppSpec, webApp } from './web-app.js';

/** kro cannot generate a password, so this web app reads it from the Secret `<instance>-db-auth`. */
export default compose({ apiVersion: 'example.com/v1alpha1', kind: 'PortableWebApp', spec: WebAppSpec }, (spec, self) =>
  webApp(spec, self, { existingSecret: true }),
);
