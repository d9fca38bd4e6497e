replicaCount: 1
