# An HCCL job with one rank in each pod. Set the image and the command, and then:
#
#   kubectl apply --filename job.yaml
#   printf 'stringData: { secret: "%s" }' "$(openssl rand -hex 32)" |
#     kubectl patch secret hccl-job --patch-file /dev/stdin
#
# The Secret is empty here so that no job runs with a published one. Pods wait until it is filled.
apiVersion: v1
kind: Secret
metadata:
  name: hccl-job
type: Opaque
---
# Gives pod N the name hccl-job-N.hccl-job.
apiVersion: v1
kind: Service
metadata:
  name: hccl-job
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/name: hccl-job
---
apiVersion: batch/v1
kind: Job
metadata:
  name: hccl-job
spec:
  # Each pod finds its rank in JOB_COMPLETION_INDEX.
  completionMode: Indexed
  # Keep these two equal to WORLD_SIZE: all ranks must run at once.
  completions: 4
  parallelism: 4
  # A new pod cannot join a job that has started.
  backoffLimit: 0
  template:
    metadata:
      labels:
        app.kubernetes.io/name: hccl-job
    spec:
      subdomain: hccl-job
      restartPolicy: Never
      automountServiceAccountToken: false
      containers:
        - name: rank
          image: example.com/your-image:1.0
          command: [node, train.js]
          env:
            - name: WORLD_SIZE
              value: '4'
            - name: MASTER_ADDR
              value: hccl-job-0.hccl-job
            - name: MASTER_PORT
              value: '29500'
            # Seconds. Allows for the last pod to be scheduled and to pull its image.
            - name: HCCL_CONNECT_TIMEOUT
              value: '600'
            - name: HCCL_SECRET
              valueFrom:
                secretKeyRef:
                  name: hccl-job
                  key: secret
