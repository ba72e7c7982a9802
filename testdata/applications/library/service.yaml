apiVersion: v1
kind: Service
metadata:
  name: counter
  labels: {team: lending}
spec:
  selector:
    app: catalogue # refers
  ports:
  - name: front
    port: 80
    targetPort: public # refers
  - name: gauges
    port: 9090
    targetPort: metrics # refers
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: counter
spec:
  defaultBackend:
    service:
      name: counter # refers
      port:
        name: front # refers
