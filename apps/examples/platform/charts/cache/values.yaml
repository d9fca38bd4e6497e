image: valkey/valkey:8.1
replicaCount: 1
