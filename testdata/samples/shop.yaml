# A small shop: its web tier, its settings and who may read them.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: storefront
  namespace: shop
  labels:
    app.kubernetes.io/name: storefront
spec:
  replicas: 2  # one per zone
  selector:
    matchLabels:
      app.kubernetes.io/name: storefront
  template:
    metadata:
      labels:
        app.kubernetes.io/name: storefront
      annotations:
        prometheus.io/scrape: "true"
    spec:
      serviceAccountName: storefront
      containers:
      - name: web
        image: registry.example.com/storefront:4.2
        args:
        - --listen=:8080
        - --quiet
        ports:
        - name: http
          containerPort: 8080
        env:
        - name: CURRENCY
          value: "EUR"
        - name: POD_NAME
          valueFrom:
            fieldRef:
              fieldPath: metadata.name
        # measured under load
        resources:
          requests:
            cpu: 250m
            memory: 128Mi
        readinessProbe:
          httpGet:
            path: /ready
            port: http
          periodSeconds: 5
        volumeMounts:
        - name: settings
          mountPath: /etc/storefront
      volumes:
      - name: settings
        configMap:
          name: storefront
---
apiVersion: v1
kind: Service
metadata:
  name: storefront
  namespace: shop
spec:
  type: ClusterIP
  selector:
    app.kubernetes.io/name: storefront
  ports:
  - name: http
    port: 80
    targetPort: http
  - name: metrics
    port: 9090
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: settings-reader
  namespace: shop
rules:
- apiGroups: [""]
  resources: ["configmaps"]
  verbs:
  - get
  - watch
