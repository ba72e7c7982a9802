apiVersion: batch/v1
kind: CronJob
metadata:
  name: nightly-report
spec:
  schedule: "30 2 * * *"
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      backoffLimit: 1
      template:
        spec:
          restartPolicy: Never
          securityContext:
            fsGroup: 2000
          containers:
            - name: report
              image: registry.example.com/report:1.9
              command: ["/bin/report", "--since", "24h"]
              envFrom:
                - secretRef:
                    name: report
          tolerations:
            - key: batch
              operator: Exists
              effect: NoSchedule
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: reports
spec:
  ingressClassName: internal
  rules:
    - host: reports.example.com
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: reports
                port:
                  number: 80
