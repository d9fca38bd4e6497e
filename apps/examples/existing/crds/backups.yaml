apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: backups.storage.example.com
spec:
  group: storage.example.com
  scope: Namespaced
  names: { kind: Backup, plural: backups }
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          description: Copies a volume claim on a schedule.
          required: [spec]
          properties:
            spec:
              type: object
              required: [claimName, schedule]
              properties:
                claimName: { type: string, description: The claim to copy. }
                schedule: { type: string, description: "When to copy it, in cron format." }
                keep: { x-kubernetes-int-or-string: true, description: "How many copies to keep, or for how long." }
