/** The two objects of one service, without their kinds and names. Both tools are given these. */
export function bodies(app: string, image: string, replicas: number) {
  const labels = { app };
  const containers = [{ name: 'main', image, ports: [{ containerPort: 8080 }], env: [{ name: 'APP', value: app }] }];
  return {
    deployment: {
      spec: { replicas, selector: { matchLabels: labels }, template: { metadata: { labels }, spec: { containers } } },
    },
    service: { spec: { selector: labels, ports: [{ port: 80, targetPort: 8080 }] } },
  };
}
