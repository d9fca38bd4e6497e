replicas: 2
host: app.example.com
