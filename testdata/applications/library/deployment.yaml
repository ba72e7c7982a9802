# In these applications, each line that ends in "refers" names something that another line defines.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: catalogue
spec:
  selector:
    matchLabels: {app: catalogue}
  template:
    metadata:
      labels: {app: catalogue}
    spec:
      serviceAccountName: librarian # refers
      containers:
      - name: web
        image: registry.example.com/catalogue:2.1
        ports:
        - {name: public, containerPort: 8080}
        - {name: metrics, containerPort: 9090}
        env:
        - name: SHELF_HOST
          valueFrom:
            configMapKeyRef:
              name: settings # refers
              key: shelf-host # refers
        readinessProbe:
          httpGet:
            port: public # refers
        volumeMounts:
        - name: settings
          mountPath: /etc/catalogue/search.yaml
          subPath: search.yaml # refers
        - {name: covers, mountPath: /covers}
      volumes:
      - name: settings
        configMap:
          name: settings # refers
      - name: covers
        persistentVolumeClaim:
          claimName: covers # refers
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: catalogue
spec:
  maxReplicas: 4
  scaleTargetRef:
    apiVersion: apps/v1
    kind: Deployment
    name: catalogue # refers
