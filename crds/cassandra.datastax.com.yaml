apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: cassandradatacenters.cassandra.datastax.com
spec:
  group: cassandra.datastax.com
  names:
    kind: CassandraDatacenter
    plural: cassandradatacenters
    shortNames:
    - cassdc
    - cassdcs
    singular: cassandradatacenter
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - description: Nodes that are up
      jsonPath: .status.readyNodes
      name: Ready
      type: integer
    - jsonPath: .spec.size
      name: Size
      type: integer
    - jsonPath: .status.version
      name: Version
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].reason
      name: Status
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    - jsonPath: .status.conditions[?(@.type=="Ready")].message
      name: Message
      priority: 1
      type: string
    name: v1beta1
    schema:
      openAPIV3Schema:
        description: One datacenter of an Apache Cassandra, DSE or HCD cluster.
        properties:
          spec:
            description: The desired state of one datacenter of a Cassandra cluster.
            properties:
              additionalAnnotations:
                additionalProperties:
                  type: string
                description: Annotations for every generated object. Keys under cassandra.datastax.com are ignored.
                nullable: true
                type: object
              additionalLabels:
                additionalProperties:
                  type: string
                description: Labels for every generated object.
                nullable: true
                type: object
              additionalSeeds:
                description: Addresses or DNS names of seeds elsewhere. With any, this datacenter joins their cluster and founds none.
                items:
                  type: string
                type: array
              additionalServiceConfig:
                description: Labels and annotations for single Services.
                properties:
                  additionalSeedService:
                    description: For the Service that lists additionalSeeds.
                    properties:
                      additionalAnnotations:
                        additionalProperties:
                          type: string
                        description: Annotations to add. Keys may not start with cassandra.datastax.com.
                        nullable: true
                        type: object
                      additionalLabels:
                        additionalProperties:
                          type: string
                        description: Labels to add. Keys may not start with cassandra.datastax.com.
                        nullable: true
                        type: object
                    type: object
                  allpodsService:
                    description: For the Service that lists every pod, Ready or not.
                    properties:
                      additionalAnnotations:
                        additionalProperties:
                          type: string
                        description: Annotations to add. Keys may not start with cassandra.datastax.com.
                        nullable: true
                        type: object
                      additionalLabels:
                        additionalProperties:
                          type: string
                        description: Labels to add. Keys may not start with cassandra.datastax.com.
                        nullable: true
                        type: object
                    type: object
                  dcService:
                    description: For the Service that clients use.
                    properties:
                      additionalAnnotations:
                        additionalProperties:
                          type: string
                        description: Annotations to add. Keys may not start with cassandra.datastax.com.
                        nullable: true
                        type: object
                      additionalLabels:
                        additionalProperties:
                          type: string
                        description: Labels to add. Keys may not start with cassandra.datastax.com.
                        nullable: true
                        type: object
                    type: object
                  nodePortService:
                    description: For the NodePort Service.
                    properties:
                      additionalAnnotations:
                        additionalProperties:
                          type: string
                        description: Annotations to add. Keys may not start with cassandra.datastax.com.
                        nullable: true
                        type: object
                      additionalLabels:
                        additionalProperties:
                          type: string
                        description: Labels to add. Keys may not start with cassandra.datastax.com.
                        nullable: true
                        type: object
                    type: object
                  seedService:
                    description: For the cluster's seed Service.
                    properties:
                      additionalAnnotations:
                        additionalProperties:
                          type: string
                        description: Annotations to add. Keys may not start with cassandra.datastax.com.
                        nullable: true
                        type: object
                      additionalLabels:
                        additionalProperties:
                          type: string
                        description: Labels to add. Keys may not start with cassandra.datastax.com.
                        nullable: true
                        type: object
                    type: object
                type: object
              allowMultipleNodesPerWorker:
                description: Lets pods share a Kubernetes node. Needs cpu and memory in both requests and limits. Immutable.
                type: boolean
              allowedNamespaces:
                description: Other namespaces whose CassandraRoles and CassandraKeyspaces may name this datacenter.
                items:
                  properties:
                    keyspaces:
                      description: The keyspaces that it may declare and have rights on. A trailing * matches a prefix.
                      items:
                        type: string
                      type: array
                    name:
                      description: The namespace.
                      type: string
                    roles:
                      description: The roles that it may declare, join and have rights on. A trailing * matches a prefix.
                      items:
                        type: string
                      type: array
                  required:
                  - name
                  type: object
                type: array
              canaryUpgrade:
                description: Confines changes that need a restart to the first rack.
                type: boolean
              canaryUpgradeCount:
                description: With canaryUpgrade, how many pods of the first rack to update, highest ordinal first. 0 means all of them.
                format: int32
                type: integer
              cdc:
                description: "Deprecated, and without effect: settings of the Pulsar change data capture agent."
                properties:
                  cdcConcurrentProcessors:
                    format: int64
                    type: integer
                  cdcPollIntervalM:
                    format: int64
                    type: integer
                  cdcWorkingDir:
                    type: string
                  errorCommitLogReprocessEnabled:
                    type: boolean
                  pulsarAuthParams:
                    type: string
                  pulsarAuthPluginClassName:
                    type: string
                  pulsarBatchDelayInMs:
                    format: int64
                    type: integer
                  pulsarKeyBasedBatcher:
                    type: boolean
                  pulsarMaxPendingMessages:
                    format: int64
                    type: integer
                  pulsarMaxPendingMessagesAcrossPartitions:
                    format: int64
                    type: integer
                  pulsarServiceUrl:
                    type: string
                  sslAllowInsecureConnection:
                    type: string
                  sslCipherSuites:
                    type: string
                  sslEnabledProtocols:
                    type: string
                  sslHostnameVerificationEnable:
                    type: string
                  sslKeystorePassword:
                    type: string
                  sslKeystorePath:
                    type: string
                  sslProvider:
                    type: string
                  sslTruststorePassword:
                    type: string
                  sslTruststorePath:
                    type: string
                  sslTruststoreType:
                    type: string
                  topicPrefix:
                    type: string
                required:
                - pulsarServiceUrl
                type: object
              cloneFrom:
                description: Starts a new cluster on a backup. It acts once, and may stay in the manifest.
                properties:
                  backup:
                    description: The backup's name in storage.
                    type: string
                  env:
                    description: Further variables of Medusa's containers, such as HTTPS_PROXY.
                    items:
                      properties:
                        name:
                          type: string
                        value:
                          type: string
                        valueFrom:
                          properties:
                            configMapKeyRef:
                              properties:
                                key:
                                  type: string
                                name:
                                  type: string
                                optional:
                                  type: boolean
                              required:
                              - key
                              - name
                              type: object
                            fieldRef:
                              properties:
                                apiVersion:
                                  type: string
                                fieldPath:
                                  type: string
                              required:
                              - fieldPath
                              type: object
                            fileKeyRef:
                              properties:
                                key:
                                  type: string
                                optional:
                                  type: boolean
                                path:
                                  type: string
                                volumeName:
                                  type: string
                              required:
                              - key
                              - path
                              - volumeName
                              type: object
                            resourceFieldRef:
                              properties:
                                containerName:
                                  type: string
                                divisor:
                                  x-kubernetes-int-or-string: true
                                resource:
                                  type: string
                              required:
                              - resource
                              type: object
                            secretKeyRef:
                              properties:
                                key:
                                  type: string
                                name:
                                  type: string
                                optional:
                                  type: boolean
                              required:
                              - key
                              - name
                              type: object
                          type: object
                      required:
                      - name
                      type: object
                    type: array
                    x-kubernetes-list-map-keys:
                    - name
                    x-kubernetes-list-type: map
                  grpc:
                    description: Mutual TLS between the operator and the Medusa that looks the backup up.
                    properties:
                      clientSecret:
                        description: The operator's Secret, with ca.crt, tls.crt and tls.key.
                        type: string
                      serverSecret:
                        description: Medusa's Secret, with ca.crt, tls.crt and tls.key.
                        type: string
                    required:
                    - clientSecret
                    - serverSecret
                    type: object
                  image:
                    description: Medusa's image, in place of the operator's default.
                    type: string
                  resources:
                    description: Requests and limits of Medusa's containers.
                    properties:
                      claims:
                        items:
                          properties:
                            name:
                              type: string
                            request:
                              type: string
                          required:
                          - name
                          type: object
                        type: array
                      limits:
                        additionalProperties:
                          x-kubernetes-int-or-string: true
                        nullable: true
                        type: object
                      requests:
                        additionalProperties:
                          x-kubernetes-int-or-string: true
                        nullable: true
                        type: object
                    type: object
                  settings:
                    additionalProperties:
                      type: string
                    description: Further entries of the section storage in medusa.ini. They replace the operator's.
                    nullable: true
                    type: object
                  storage:
                    description: Where the backup is, with the prefix under which its cluster wrote it.
                    properties:
                      bucket:
                        description: The bucket, or for local the folder in the volume.
                        type: string
                      caSecret:
                        description: A Secret whose key `ca.crt` holds the private authority of an S3-compatible store's certificate.
                        type: string
                      credentialsSecret:
                        description: A Secret whose key `credentials` holds the provider's credentials file.
                        type: string
                      host:
                        description: The server of an S3-compatible store.
                        type: string
                      port:
                        description: The port of an S3-compatible store.
                        format: int32
                        type: integer
                      prefix:
                        description: The folder in the bucket. In spec.medusa it is by default the cluster's name. Not for local.
                        type: string
                      provider:
                        description: s3, s3_compatible, s3_rgw, google_storage, azure_blobs, ibm_storage or local.
                        type: string
                      region:
                        description: The bucket's region.
                        type: string
                      secure:
                        description: Whether an S3-compatible store is reached over TLS. By default it is.
                        type: boolean
                      volume:
                        description: "For local: the source of a volume that every pod shares, such as nfs."
                        properties:
                          awsElasticBlockStore:
                            properties:
                              fsType:
                                type: string
                              partition:
                                format: int32
                                type: integer
                              readOnly:
                                type: boolean
                              volumeID:
                                type: string
                            required:
                            - volumeID
                            type: object
                          azureDisk:
                            properties:
                              cachingMode:
                                type: string
                              diskName:
                                type: string
                              diskURI:
                                type: string
                              fsType:
                                type: string
                              kind:
                                type: string
                              readOnly:
                                type: boolean
                            required:
                            - diskName
                            - diskURI
                            type: object
                          azureFile:
                            properties:
                              readOnly:
                                type: boolean
                              secretName:
                                type: string
                              shareName:
                                type: string
                            required:
                            - secretName
                            - shareName
                            type: object
                          cephfs:
                            properties:
                              monitors:
                                items:
                                  type: string
                                type: array
                              path:
                                type: string
                              readOnly:
                                type: boolean
                              secretFile:
                                type: string
                              secretRef:
                                properties:
                                  name:
                                    type: string
                                required:
                                - name
                                type: object
                              user:
                                type: string
                            required:
                            - monitors
                            type: object
                          cinder:
                            properties:
                              fsType:
                                type: string
                              readOnly:
                                type: boolean
                              secretRef:
                                properties:
                                  name:
                                    type: string
                                required:
                                - name
                                type: object
                              volumeID:
                                type: string
                            required:
                            - volumeID
                            type: object
                          configMap:
                            properties:
                              defaultMode:
                                format: int32
                                type: integer
                              items:
                                items:
                                  properties:
                                    key:
                                      type: string
                                    mode:
                                      format: int32
                                      type: integer
                                    path:
                                      type: string
                                  required:
                                  - key
                                  - path
                                  type: object
                                type: array
                              name:
                                type: string
                              optional:
                                type: boolean
                            required:
                            - name
                            type: object
                          csi:
                            properties:
                              driver:
                                type: string
                              fsType:
                                type: string
                              nodePublishSecretRef:
                                properties:
                                  name:
                                    type: string
                                required:
                                - name
                                type: object
                              readOnly:
                                type: boolean
                              volumeAttributes:
                                additionalProperties:
                                  type: string
                                nullable: true
                                type: object
                            required:
                            - driver
                            type: object
                          downwardAPI:
                            properties:
                              defaultMode:
                                format: int32
                                type: integer
                              items:
                                items:
                                  properties:
                                    fieldRef:
                                      properties:
                                        apiVersion:
                                          type: string
                                        fieldPath:
                                          type: string
                                      required:
                                      - fieldPath
                                      type: object
                                    mode:
                                      format: int32
                                      type: integer
                                    path:
                                      type: string
                                    resourceFieldRef:
                                      properties:
                                        containerName:
                                          type: string
                                        divisor:
                                          x-kubernetes-int-or-string: true
                                        resource:
                                          type: string
                                      required:
                                      - resource
                                      type: object
                                  required:
                                  - path
                                  type: object
                                type: array
                            type: object
                          emptyDir:
                            properties:
                              medium:
                                type: string
                              sizeLimit:
                                x-kubernetes-int-or-string: true
                            type: object
                          ephemeral:
                            properties:
                              volumeClaimTemplate:
                                properties:
                                  metadata:
                                    properties:
                                      annotations:
                                        additionalProperties:
                                          type: string
                                        nullable: true
                                        type: object
                                      creationTimestamp:
                                        format: date-time
                                        type: string
                                      deletionGracePeriodSeconds:
                                        format: int64
                                        type: integer
                                      deletionTimestamp:
                                        format: date-time
                                        type: string
                                      finalizers:
                                        items:
                                          type: string
                                        type: array
                                      generateName:
                                        type: string
                                      generation:
                                        format: int64
                                        type: integer
                                      labels:
                                        additionalProperties:
                                          type: string
                                        nullable: true
                                        type: object
                                      managedFields:
                                        items:
                                          properties:
                                            apiVersion:
                                              type: string
                                            fieldsType:
                                              type: string
                                            fieldsV1:
                                              type: object
                                            manager:
                                              type: string
                                            operation:
                                              type: string
                                            subresource:
                                              type: string
                                            time:
                                              format: date-time
                                              type: string
                                          type: object
                                        type: array
                                      name:
                                        type: string
                                      namespace:
                                        type: string
                                      ownerReferences:
                                        items:
                                          properties:
                                            apiVersion:
                                              type: string
                                            blockOwnerDeletion:
                                              type: boolean
                                            controller:
                                              type: boolean
                                            kind:
                                              type: string
                                            name:
                                              type: string
                                            uid:
                                              type: string
                                          required:
                                          - apiVersion
                                          - kind
                                          - name
                                          - uid
                                          type: object
                                        type: array
                                      resourceVersion:
                                        type: string
                                      selfLink:
                                        type: string
                                      uid:
                                        type: string
                                    type: object
                                  spec:
                                    properties:
                                      accessModes:
                                        items:
                                          type: string
                                        type: array
                                      dataSource:
                                        properties:
                                          apiGroup:
                                            type: string
                                          kind:
                                            type: string
                                          name:
                                            type: string
                                        required:
                                        - kind
                                        - name
                                        type: object
                                      dataSourceRef:
                                        properties:
                                          apiGroup:
                                            type: string
                                          kind:
                                            type: string
                                          name:
                                            type: string
                                          namespace:
                                            type: string
                                        required:
                                        - kind
                                        - name
                                        type: object
                                      resources:
                                        properties:
                                          limits:
                                            additionalProperties:
                                              x-kubernetes-int-or-string: true
                                            nullable: true
                                            type: object
                                          requests:
                                            additionalProperties:
                                              x-kubernetes-int-or-string: true
                                            nullable: true
                                            type: object
                                        type: object
                                      selector:
                                        properties:
                                          matchExpressions:
                                            items:
                                              properties:
                                                key:
                                                  type: string
                                                operator:
                                                  type: string
                                                values:
                                                  items:
                                                    type: string
                                                  type: array
                                              required:
                                              - key
                                              - operator
                                              type: object
                                            type: array
                                          matchLabels:
                                            additionalProperties:
                                              type: string
                                            nullable: true
                                            type: object
                                        type: object
                                      storageClassName:
                                        type: string
                                      volumeAttributesClassName:
                                        type: string
                                      volumeMode:
                                        type: string
                                      volumeName:
                                        type: string
                                    type: object
                                required:
                                - spec
                                type: object
                            type: object
                          fc:
                            properties:
                              fsType:
                                type: string
                              lun:
                                format: int32
                                type: integer
                              readOnly:
                                type: boolean
                              targetWWNs:
                                items:
                                  type: string
                                type: array
                              wwids:
                                items:
                                  type: string
                                type: array
                            type: object
                          flexVolume:
                            properties:
                              driver:
                                type: string
                              fsType:
                                type: string
                              options:
                                additionalProperties:
                                  type: string
                                nullable: true
                                type: object
                              readOnly:
                                type: boolean
                              secretRef:
                                properties:
                                  name:
                                    type: string
                                required:
                                - name
                                type: object
                            required:
                            - driver
                            type: object
                          flocker:
                            properties:
                              datasetName:
                                type: string
                              datasetUUID:
                                type: string
                            type: object
                          gcePersistentDisk:
                            properties:
                              fsType:
                                type: string
                              partition:
                                format: int32
                                type: integer
                              pdName:
                                type: string
                              readOnly:
                                type: boolean
                            required:
                            - pdName
                            type: object
                          gitRepo:
                            properties:
                              directory:
                                type: string
                              repository:
                                type: string
                              revision:
                                type: string
                            required:
                            - repository
                            type: object
                          glusterfs:
                            properties:
                              endpoints:
                                type: string
                              path:
                                type: string
                              readOnly:
                                type: boolean
                            required:
                            - endpoints
                            - path
                            type: object
                          hostPath:
                            properties:
                              path:
                                type: string
                              type:
                                type: string
                            required:
                            - path
                            type: object
                          image:
                            properties:
                              pullPolicy:
                                type: string
                              reference:
                                type: string
                            type: object
                          iscsi:
                            properties:
                              chapAuthDiscovery:
                                type: boolean
                              chapAuthSession:
                                type: boolean
                              fsType:
                                type: string
                              initiatorName:
                                type: string
                              iqn:
                                type: string
                              iscsiInterface:
                                type: string
                              lun:
                                format: int32
                                type: integer
                              portals:
                                items:
                                  type: string
                                type: array
                              readOnly:
                                type: boolean
                              secretRef:
                                properties:
                                  name:
                                    type: string
                                required:
                                - name
                                type: object
                              targetPortal:
                                type: string
                            required:
                            - iqn
                            - lun
                            - targetPortal
                            type: object
                          nfs:
                            properties:
                              path:
                                type: string
                              readOnly:
                                type: boolean
                              server:
                                type: string
                            required:
                            - path
                            - server
                            type: object
                          persistentVolumeClaim:
                            properties:
                              claimName:
                                type: string
                              readOnly:
                                type: boolean
                            required:
                            - claimName
                            type: object
                          photonPersistentDisk:
                            properties:
                              fsType:
                                type: string
                              pdID:
                                type: string
                            required:
                            - pdID
                            type: object
                          portworxVolume:
                            properties:
                              fsType:
                                type: string
                              readOnly:
                                type: boolean
                              volumeID:
                                type: string
                            required:
                            - volumeID
                            type: object
                          projected:
                            properties:
                              defaultMode:
                                format: int32
                                type: integer
                              sources:
                                items:
                                  properties:
                                    clusterTrustBundle:
                                      properties:
                                        labelSelector:
                                          properties:
                                            matchExpressions:
                                              items:
                                                properties:
                                                  key:
                                                    type: string
                                                  operator:
                                                    type: string
                                                  values:
                                                    items:
                                                      type: string
                                                    type: array
                                                required:
                                                - key
                                                - operator
                                                type: object
                                              type: array
                                            matchLabels:
                                              additionalProperties:
                                                type: string
                                              nullable: true
                                              type: object
                                          type: object
                                        name:
                                          type: string
                                        optional:
                                          type: boolean
                                        path:
                                          type: string
                                        signerName:
                                          type: string
                                      required:
                                      - path
                                      type: object
                                    configMap:
                                      properties:
                                        items:
                                          items:
                                            properties:
                                              key:
                                                type: string
                                              mode:
                                                format: int32
                                                type: integer
                                              path:
                                                type: string
                                            required:
                                            - key
                                            - path
                                            type: object
                                          type: array
                                        name:
                                          type: string
                                        optional:
                                          type: boolean
                                      required:
                                      - name
                                      type: object
                                    downwardAPI:
                                      properties:
                                        items:
                                          items:
                                            properties:
                                              fieldRef:
                                                properties:
                                                  apiVersion:
                                                    type: string
                                                  fieldPath:
                                                    type: string
                                                required:
                                                - fieldPath
                                                type: object
                                              mode:
                                                format: int32
                                                type: integer
                                              path:
                                                type: string
                                              resourceFieldRef:
                                                properties:
                                                  containerName:
                                                    type: string
                                                  divisor:
                                                    x-kubernetes-int-or-string: true
                                                  resource:
                                                    type: string
                                                required:
                                                - resource
                                                type: object
                                            required:
                                            - path
                                            type: object
                                          type: array
                                      type: object
                                    podCertificate:
                                      properties:
                                        certificateChainPath:
                                          type: string
                                        credentialBundlePath:
                                          type: string
                                        keyPath:
                                          type: string
                                        keyType:
                                          type: string
                                        maxExpirationSeconds:
                                          format: int32
                                          type: integer
                                        signerName:
                                          type: string
                                      required:
                                      - keyType
                                      - signerName
                                      type: object
                                    secret:
                                      properties:
                                        items:
                                          items:
                                            properties:
                                              key:
                                                type: string
                                              mode:
                                                format: int32
                                                type: integer
                                              path:
                                                type: string
                                            required:
                                            - key
                                            - path
                                            type: object
                                          type: array
                                        name:
                                          type: string
                                        optional:
                                          type: boolean
                                      required:
                                      - name
                                      type: object
                                    serviceAccountToken:
                                      properties:
                                        audience:
                                          type: string
                                        expirationSeconds:
                                          format: int64
                                          type: integer
                                        path:
                                          type: string
                                      required:
                                      - path
                                      type: object
                                  type: object
                                type: array
                            type: object
                          quobyte:
                            properties:
                              group:
                                type: string
                              readOnly:
                                type: boolean
                              registry:
                                type: string
                              tenant:
                                type: string
                              user:
                                type: string
                              volume:
                                type: string
                            required:
                            - registry
                            - volume
                            type: object
                          rbd:
                            properties:
                              fsType:
                                type: string
                              image:
                                type: string
                              keyring:
                                type: string
                              monitors:
                                items:
                                  type: string
                                type: array
                              pool:
                                type: string
                              readOnly:
                                type: boolean
                              secretRef:
                                properties:
                                  name:
                                    type: string
                                required:
                                - name
                                type: object
                              user:
                                type: string
                            required:
                            - image
                            - monitors
                            type: object
                          scaleIO:
                            properties:
                              fsType:
                                type: string
                              gateway:
                                type: string
                              protectionDomain:
                                type: string
                              readOnly:
                                type: boolean
                              secretRef:
                                properties:
                                  name:
                                    type: string
                                required:
                                - name
                                type: object
                              sslEnabled:
                                type: boolean
                              storageMode:
                                type: string
                              storagePool:
                                type: string
                              system:
                                type: string
                              volumeName:
                                type: string
                            required:
                            - gateway
                            - secretRef
                            - system
                            type: object
                          secret:
                            properties:
                              defaultMode:
                                format: int32
                                type: integer
                              items:
                                items:
                                  properties:
                                    key:
                                      type: string
                                    mode:
                                      format: int32
                                      type: integer
                                    path:
                                      type: string
                                  required:
                                  - key
                                  - path
                                  type: object
                                type: array
                              optional:
                                type: boolean
                              secretName:
                                type: string
                            type: object
                          storageos:
                            properties:
                              fsType:
                                type: string
                              readOnly:
                                type: boolean
                              secretRef:
                                properties:
                                  name:
                                    type: string
                                required:
                                - name
                                type: object
                              volumeName:
                                type: string
                              volumeNamespace:
                                type: string
                            type: object
                          vsphereVolume:
                            properties:
                              fsType:
                                type: string
                              storagePolicyID:
                                type: string
                              storagePolicyName:
                                type: string
                              volumePath:
                                type: string
                            required:
                            - volumePath
                            type: object
                        type: object
                    required:
                    - bucket
                    - provider
                    type: object
                  verify:
                    description: Checks the backup's files against their checksums, and starts no node if one differs.
                    type: boolean
                required:
                - backup
                - storage
                type: object
              clusterName:
                description: The Cassandra cluster's name. Datacenters in one namespace that share it form one cluster. Immutable.
                maxLength: 253
                minLength: 2
                type: string
              config:
                description: Settings for the config builder by section, such as cassandra-yaml and jvm-server-options. At most 64 KiB.
                nullable: true
                type: object
                x-kubernetes-preserve-unknown-fields: true
              configBuilderImage:
                description: The image of cass-config-builder, which serves Cassandra before 4.1 and DSE.
                type: string
              configBuilderResources:
                description: Requests and limits of the containers server-config-init and server-config-init-base.
                properties:
                  claims:
                    items:
                      properties:
                        name:
                          type: string
                        request:
                          type: string
                      required:
                      - name
                      type: object
                    type: array
                  limits:
                    additionalProperties:
                      x-kubernetes-int-or-string: true
                    nullable: true
                    type: object
                  requests:
                    additionalProperties:
                      x-kubernetes-int-or-string: true
                    nullable: true
                    type: object
                type: object
              configSecret:
                description: A Secret whose key `config` holds the settings as JSON. It is used in place of `config`.
                type: string
              datacenterName:
                description: The datacenter's name in Cassandra; by default, this object's name. Immutable.
                maxLength: 253
                type: string
              disableSystemLoggerSidecar:
                description: Leaves out the sidecar that prints system.log.
                type: boolean
              dockerImageRunsAsCassandra:
                description: Deprecated, and without effect.
                type: boolean
              dseWorkloads:
                description: The DSE features to turn on.
                properties:
                  analyticsEnabled:
                    description: DSE Analytics (Spark).
                    type: boolean
                  graphEnabled:
                    description: DSE Graph.
                    type: boolean
                  searchEnabled:
                    description: DSE Search (Solr).
                    type: boolean
                type: object
              forceUpgradeRacks:
                description: Racks that take a change first, without waiting for nodes of unlisted racks that are down.
                items:
                  type: string
                type: array
              managementApiAuth:
                description: How the operator authenticates to each node's management API. By default, plain HTTP.
                properties:
                  insecure:
                    description: Plain HTTP with no authentication.
                    type: object
                  manual:
                    description: Mutual TLS with certificates that you provide.
                    properties:
                      clientSecretName:
                        description: The operator's Secret, with ca.crt, tls.crt and tls.key.
                        type: string
                      serverSecretName:
                        description: The nodes' Secret, with ca.crt, tls.crt and tls.key (PKCS#8).
                        type: string
                      skipSecretValidation:
                        description: Skips the check of the nodes' Secret.
                        type: boolean
                    required:
                    - clientSecretName
                    - serverSecretName
                    type: object
                type: object
              maxUnavailable:
                description: "How many nodes of one rack may be down for a restart: a number, or a percentage of the largest rack."
                maxLength: 16
                x-kubernetes-int-or-string: true
                x-kubernetes-validations:
                - message: use a whole number or a percentage, such as 1 or 25%
                  rule: "type(self) == int ? self >= 0 : self.matches('^[0-9]+%$')"
              medusa:
                description: Adds Medusa to each pod, for backups and restores.
                properties:
                  cqlSecret:
                    description: "For client encryption: a Secret with ca.crt and, if Cassandra asks for a certificate, tls.crt and tls.key."
                    type: string
                  grpc:
                    description: Mutual TLS between the operator and Medusa.
                    properties:
                      clientSecret:
                        description: The operator's Secret, with ca.crt, tls.crt and tls.key.
                        type: string
                      serverSecret:
                        description: Medusa's Secret, with ca.crt, tls.crt and tls.key.
                        type: string
                    required:
                    - clientSecret
                    - serverSecret
                    type: object
                  image:
                    description: The image of both containers, in place of the operator's default.
                    type: string
                  resources:
                    description: Requests and limits of both containers.
                    properties:
                      claims:
                        items:
                          properties:
                            name:
                              type: string
                            request:
                              type: string
                          required:
                          - name
                          type: object
                        type: array
                      limits:
                        additionalProperties:
                          x-kubernetes-int-or-string: true
                        nullable: true
                        type: object
                      requests:
                        additionalProperties:
                          x-kubernetes-int-or-string: true
                        nullable: true
                        type: object
                    type: object
                  retention:
                    description: What a purge task removes. By default, nothing.
                    properties:
                      maxAgeDays:
                        description: Backups older than this are purged.
                        format: int32
                        type: integer
                      maxCount:
                        description: Backups beyond this many are purged, oldest first.
                        format: int32
                        type: integer
                    type: object
                  settings:
                    additionalProperties:
                      additionalProperties:
                        type: string
                      nullable: true
                      type: object
                    description: Further entries of medusa.ini, by section. They replace the operator's.
                    nullable: true
                    type: object
                  storage:
                    description: Where backups are kept.
                    properties:
                      bucket:
                        description: The bucket, or for local the folder in the volume.
                        type: string
                      caSecret:
                        description: A Secret whose key `ca.crt` holds the private authority of an S3-compatible store's certificate.
                        type: string
                      credentialsSecret:
                        description: A Secret whose key `credentials` holds the provider's credentials file.
                        type: string
                      host:
                        description: The server of an S3-compatible store.
                        type: string
                      port:
                        description: The port of an S3-compatible store.
                        format: int32
                        type: integer
                      prefix:
                        description: The folder in the bucket. In spec.medusa it is by default the cluster's name. Not for local.
                        type: string
                      provider:
                        description: s3, s3_compatible, s3_rgw, google_storage, azure_blobs, ibm_storage or local.
                        type: string
                      region:
                        description: The bucket's region.
                        type: string
                      secure:
                        description: Whether an S3-compatible store is reached over TLS. By default it is.
                        type: boolean
                      volume:
                        description: "For local: the source of a volume that every pod shares, such as nfs."
                        properties:
                          awsElasticBlockStore:
                            properties:
                              fsType:
                                type: string
                              partition:
                                format: int32
                                type: integer
                              readOnly:
                                type: boolean
                              volumeID:
                                type: string
                            required:
                            - volumeID
                            type: object
                          azureDisk:
                            properties:
                              cachingMode:
                                type: string
                              diskName:
                                type: string
                              diskURI:
                                type: string
                              fsType:
                                type: string
                              kind:
                                type: string
                              readOnly:
                                type: boolean
                            required:
                            - diskName
                            - diskURI
                            type: object
                          azureFile:
                            properties:
                              readOnly:
                                type: boolean
                              secretName:
                                type: string
                              shareName:
                                type: string
                            required:
                            - secretName
                            - shareName
                            type: object
                          cephfs:
                            properties:
                              monitors:
                                items:
                                  type: string
                                type: array
                              path:
                                type: string
                              readOnly:
                                type: boolean
                              secretFile:
                                type: string
                              secretRef:
                                properties:
                                  name:
                                    type: string
                                required:
                                - name
                                type: object
                              user:
                                type: string
                            required:
                            - monitors
                            type: object
                          cinder:
                            properties:
                              fsType:
                                type: string
                              readOnly:
                                type: boolean
                              secretRef:
                                properties:
                                  name:
                                    type: string
                                required:
                                - name
                                type: object
                              volumeID:
                                type: string
                            required:
                            - volumeID
                            type: object
                          configMap:
                            properties:
                              defaultMode:
                                format: int32
                                type: integer
                              items:
                                items:
                                  properties:
                                    key:
                                      type: string
                                    mode:
                                      format: int32
                                      type: integer
                                    path:
                                      type: string
                                  required:
                                  - key
                                  - path
                                  type: object
                                type: array
                              name:
                                type: string
                              optional:
                                type: boolean
                            required:
                            - name
                            type: object
                          csi:
                            properties:
                              driver:
                                type: string
                              fsType:
                                type: string
                              nodePublishSecretRef:
                                properties:
                                  name:
                                    type: string
                                required:
                                - name
                                type: object
                              readOnly:
                                type: boolean
                              volumeAttributes:
                                additionalProperties:
                                  type: string
                                nullable: true
                                type: object
                            required:
                            - driver
                            type: object
                          downwardAPI:
                            properties:
                              defaultMode:
                                format: int32
                                type: integer
                              items:
                                items:
                                  properties:
                                    fieldRef:
                                      properties:
                                        apiVersion:
                                          type: string
                                        fieldPath:
                                          type: string
                                      required:
                                      - fieldPath
                                      type: object
                                    mode:
                                      format: int32
                                      type: integer
                                    path:
                                      type: string
                                    resourceFieldRef:
                                      properties:
                                        containerName:
                                          type: string
                                        divisor:
                                          x-kubernetes-int-or-string: true
                                        resource:
                                          type: string
                                      required:
                                      - resource
                                      type: object
                                  required:
                                  - path
                                  type: object
                                type: array
                            type: object
                          emptyDir:
                            properties:
                              medium:
                                type: string
                              sizeLimit:
                                x-kubernetes-int-or-string: true
                            type: object
                          ephemeral:
                            properties:
                              volumeClaimTemplate:
                                properties:
                                  metadata:
                                    properties:
                                      annotations:
                                        additionalProperties:
                                          type: string
                                        nullable: true
                                        type: object
                                      creationTimestamp:
                                        format: date-time
                                        type: string
                                      deletionGracePeriodSeconds:
                                        format: int64
                                        type: integer
                                      deletionTimestamp:
                                        format: date-time
                                        type: string
                                      finalizers:
                                        items:
                                          type: string
                                        type: array
                                      generateName:
                                        type: string
                                      generation:
                                        format: int64
                                        type: integer
                                      labels:
                                        additionalProperties:
                                          type: string
                                        nullable: true
                                        type: object
                                      managedFields:
                                        items:
                                          properties:
                                            apiVersion:
                                              type: string
                                            fieldsType:
                                              type: string
                                            fieldsV1:
                                              type: object
                                            manager:
                                              type: string
                                            operation:
                                              type: string
                                            subresource:
                                              type: string
                                            time:
                                              format: date-time
                                              type: string
                                          type: object
                                        type: array
                                      name:
                                        type: string
                                      namespace:
                                        type: string
                                      ownerReferences:
                                        items:
                                          properties:
                                            apiVersion:
                                              type: string
                                            blockOwnerDeletion:
                                              type: boolean
                                            controller:
                                              type: boolean
                                            kind:
                                              type: string
                                            name:
                                              type: string
                                            uid:
                                              type: string
                                          required:
                                          - apiVersion
                                          - kind
                                          - name
                                          - uid
                                          type: object
                                        type: array
                                      resourceVersion:
                                        type: string
                                      selfLink:
                                        type: string
                                      uid:
                                        type: string
                                    type: object
                                  spec:
                                    properties:
                                      accessModes:
                                        items:
                                          type: string
                                        type: array
                                      dataSource:
                                        properties:
                                          apiGroup:
                                            type: string
                                          kind:
                                            type: string
                                          name:
                                            type: string
                                        required:
                                        - kind
                                        - name
                                        type: object
                                      dataSourceRef:
                                        properties:
                                          apiGroup:
                                            type: string
                                          kind:
                                            type: string
                                          name:
                                            type: string
                                          namespace:
                                            type: string
                                        required:
                                        - kind
                                        - name
                                        type: object
                                      resources:
                                        properties:
                                          limits:
                                            additionalProperties:
                                              x-kubernetes-int-or-string: true
                                            nullable: true
                                            type: object
                                          requests:
                                            additionalProperties:
                                              x-kubernetes-int-or-string: true
                                            nullable: true
                                            type: object
                                        type: object
                                      selector:
                                        properties:
                                          matchExpressions:
                                            items:
                                              properties:
                                                key:
                                                  type: string
                                                operator:
                                                  type: string
                                                values:
                                                  items:
                                                    type: string
                                                  type: array
                                              required:
                                              - key
                                              - operator
                                              type: object
                                            type: array
                                          matchLabels:
                                            additionalProperties:
                                              type: string
                                            nullable: true
                                            type: object
                                        type: object
                                      storageClassName:
                                        type: string
                                      volumeAttributesClassName:
                                        type: string
                                      volumeMode:
                                        type: string
                                      volumeName:
                                        type: string
                                    type: object
                                required:
                                - spec
                                type: object
                            type: object
                          fc:
                            properties:
                              fsType:
                                type: string
                              lun:
                                format: int32
                                type: integer
                              readOnly:
                                type: boolean
                              targetWWNs:
                                items:
                                  type: string
                                type: array
                              wwids:
                                items:
                                  type: string
                                type: array
                            type: object
                          flexVolume:
                            properties:
                              driver:
                                type: string
                              fsType:
                                type: string
                              options:
                                additionalProperties:
                                  type: string
                                nullable: true
                                type: object
                              readOnly:
                                type: boolean
                              secretRef:
                                properties:
                                  name:
                                    type: string
                                required:
                                - name
                                type: object
                            required:
                            - driver
                            type: object
                          flocker:
                            properties:
                              datasetName:
                                type: string
                              datasetUUID:
                                type: string
                            type: object
                          gcePersistentDisk:
                            properties:
                              fsType:
                                type: string
                              partition:
                                format: int32
                                type: integer
                              pdName:
                                type: string
                              readOnly:
                                type: boolean
                            required:
                            - pdName
                            type: object
                          gitRepo:
                            properties:
                              directory:
                                type: string
                              repository:
                                type: string
                              revision:
                                type: string
                            required:
                            - repository
                            type: object
                          glusterfs:
                            properties:
                              endpoints:
                                type: string
                              path:
                                type: string
                              readOnly:
                                type: boolean
                            required:
                            - endpoints
                            - path
                            type: object
                          hostPath:
                            properties:
                              path:
                                type: string
                              type:
                                type: string
                            required:
                            - path
                            type: object
                          image:
                            properties:
                              pullPolicy:
                                type: string
                              reference:
                                type: string
                            type: object
                          iscsi:
                            properties:
                              chapAuthDiscovery:
                                type: boolean
                              chapAuthSession:
                                type: boolean
                              fsType:
                                type: string
                              initiatorName:
                                type: string
                              iqn:
                                type: string
                              iscsiInterface:
                                type: string
                              lun:
                                format: int32
                                type: integer
                              portals:
                                items:
                                  type: string
                                type: array
                              readOnly:
                                type: boolean
                              secretRef:
                                properties:
                                  name:
                                    type: string
                                required:
                                - name
                                type: object
                              targetPortal:
                                type: string
                            required:
                            - iqn
                            - lun
                            - targetPortal
                            type: object
                          nfs:
                            properties:
                              path:
                                type: string
                              readOnly:
                                type: boolean
                              server:
                                type: string
                            required:
                            - path
                            - server
                            type: object
                          persistentVolumeClaim:
                            properties:
                              claimName:
                                type: string
                              readOnly:
                                type: boolean
                            required:
                            - claimName
                            type: object
                          photonPersistentDisk:
                            properties:
                              fsType:
                                type: string
                              pdID:
                                type: string
                            required:
                            - pdID
                            type: object
                          portworxVolume:
                            properties:
                              fsType:
                                type: string
                              readOnly:
                                type: boolean
                              volumeID:
                                type: string
                            required:
                            - volumeID
                            type: object
                          projected:
                            properties:
                              defaultMode:
                                format: int32
                                type: integer
                              sources:
                                items:
                                  properties:
                                    clusterTrustBundle:
                                      properties:
                                        labelSelector:
                                          properties:
                                            matchExpressions:
                                              items:
                                                properties:
                                                  key:
                                                    type: string
                                                  operator:
                                                    type: string
                                                  values:
                                                    items:
                                                      type: string
                                                    type: array
                                                required:
                                                - key
                                                - operator
                                                type: object
                                              type: array
                                            matchLabels:
                                              additionalProperties:
                                                type: string
                                              nullable: true
                                              type: object
                                          type: object
                                        name:
                                          type: string
                                        optional:
                                          type: boolean
                                        path:
                                          type: string
                                        signerName:
                                          type: string
                                      required:
                                      - path
                                      type: object
                                    configMap:
                                      properties:
                                        items:
                                          items:
                                            properties:
                                              key:
                                                type: string
                                              mode:
                                                format: int32
                                                type: integer
                                              path:
                                                type: string
                                            required:
                                            - key
                                            - path
                                            type: object
                                          type: array
                                        name:
                                          type: string
                                        optional:
                                          type: boolean
                                      required:
                                      - name
                                      type: object
                                    downwardAPI:
                                      properties:
                                        items:
                                          items:
                                            properties:
                                              fieldRef:
                                                properties:
                                                  apiVersion:
                                                    type: string
                                                  fieldPath:
                                                    type: string
                                                required:
                                                - fieldPath
                                                type: object
                                              mode:
                                                format: int32
                                                type: integer
                                              path:
                                                type: string
                                              resourceFieldRef:
                                                properties:
                                                  containerName:
                                                    type: string
                                                  divisor:
                                                    x-kubernetes-int-or-string: true
                                                  resource:
                                                    type: string
                                                required:
                                                - resource
                                                type: object
                                            required:
                                            - path
                                            type: object
                                          type: array
                                      type: object
                                    podCertificate:
                                      properties:
                                        certificateChainPath:
                                          type: string
                                        credentialBundlePath:
                                          type: string
                                        keyPath:
                                          type: string
                                        keyType:
                                          type: string
                                        maxExpirationSeconds:
                                          format: int32
                                          type: integer
                                        signerName:
                                          type: string
                                      required:
                                      - keyType
                                      - signerName
                                      type: object
                                    secret:
                                      properties:
                                        items:
                                          items:
                                            properties:
                                              key:
                                                type: string
                                              mode:
                                                format: int32
                                                type: integer
                                              path:
                                                type: string
                                            required:
                                            - key
                                            - path
                                            type: object
                                          type: array
                                        name:
                                          type: string
                                        optional:
                                          type: boolean
                                      required:
                                      - name
                                      type: object
                                    serviceAccountToken:
                                      properties:
                                        audience:
                                          type: string
                                        expirationSeconds:
                                          format: int64
                                          type: integer
                                        path:
                                          type: string
                                      required:
                                      - path
                                      type: object
                                  type: object
                                type: array
                            type: object
                          quobyte:
                            properties:
                              group:
                                type: string
                              readOnly:
                                type: boolean
                              registry:
                                type: string
                              tenant:
                                type: string
                              user:
                                type: string
                              volume:
                                type: string
                            required:
                            - registry
                            - volume
                            type: object
                          rbd:
                            properties:
                              fsType:
                                type: string
                              image:
                                type: string
                              keyring:
                                type: string
                              monitors:
                                items:
                                  type: string
                                type: array
                              pool:
                                type: string
                              readOnly:
                                type: boolean
                              secretRef:
                                properties:
                                  name:
                                    type: string
                                required:
                                - name
                                type: object
                              user:
                                type: string
                            required:
                            - image
                            - monitors
                            type: object
                          scaleIO:
                            properties:
                              fsType:
                                type: string
                              gateway:
                                type: string
                              protectionDomain:
                                type: string
                              readOnly:
                                type: boolean
                              secretRef:
                                properties:
                                  name:
                                    type: string
                                required:
                                - name
                                type: object
                              sslEnabled:
                                type: boolean
                              storageMode:
                                type: string
                              storagePool:
                                type: string
                              system:
                                type: string
                              volumeName:
                                type: string
                            required:
                            - gateway
                            - secretRef
                            - system
                            type: object
                          secret:
                            properties:
                              defaultMode:
                                format: int32
                                type: integer
                              items:
                                items:
                                  properties:
                                    key:
                                      type: string
                                    mode:
                                      format: int32
                                      type: integer
                                    path:
                                      type: string
                                  required:
                                  - key
                                  - path
                                  type: object
                                type: array
                              optional:
                                type: boolean
                              secretName:
                                type: string
                            type: object
                          storageos:
                            properties:
                              fsType:
                                type: string
                              readOnly:
                                type: boolean
                              secretRef:
                                properties:
                                  name:
                                    type: string
                                required:
                                - name
                                type: object
                              volumeName:
                                type: string
                              volumeNamespace:
                                type: string
                            type: object
                          vsphereVolume:
                            properties:
                              fsType:
                                type: string
                              storagePolicyID:
                                type: string
                              storagePolicyName:
                                type: string
                              volumePath:
                                type: string
                            required:
                            - volumePath
                            type: object
                        type: object
                    required:
                    - bucket
                    - provider
                    type: object
                required:
                - storage
                type: object
              minReadySeconds:
                description: How long a restarted pod must be Ready before the next restarts. By default 5.
                format: int32
                type: integer
              networking:
                description: Ways to reach the nodes from outside Kubernetes.
                properties:
                  hostNetwork:
                    description: Runs each pod in the network namespace of its Kubernetes node.
                    type: boolean
                  nodePort:
                    description: Exposes the pods on their Kubernetes nodes' addresses through a NodePort Service.
                    properties:
                      internode:
                        description: The port for traffic between nodes.
                        format: int32
                        type: integer
                      internodeSSL:
                        description: The port for TLS traffic between nodes. It is used in place of internode.
                        format: int32
                        type: integer
                      native:
                        description: The port for CQL.
                        format: int32
                        type: integer
                      nativeSSL:
                        description: The port for CQL over TLS. It is used in place of native.
                        format: int32
                        type: integer
                    type: object
                type: object
              nodeAffinityLabels:
                additionalProperties:
                  type: string
                description: Labels that a Kubernetes node must have, as node affinity. A rack's own labels override these key by key.
                nullable: true
                type: object
              nodeSelector:
                additionalProperties:
                  type: string
                description: Labels that a Kubernetes node must have to run a pod.
                nullable: true
                type: object
              podTemplateSpec:
                description: The base of each pod. An env entry, mount, volume or port named here replaces the operator's.
                properties:
                  metadata:
                    properties:
                      annotations:
                        additionalProperties:
                          type: string
                        nullable: true
                        type: object
                      creationTimestamp:
                        format: date-time
                        type: string
                      deletionGracePeriodSeconds:
                        format: int64
                        type: integer
                      deletionTimestamp:
                        format: date-time
                        type: string
                      finalizers:
                        items:
                          type: string
                        type: array
                      generateName:
                        type: string
                      generation:
                        format: int64
                        type: integer
                      labels:
                        additionalProperties:
                          type: string
                        nullable: true
                        type: object
                      managedFields:
                        items:
                          properties:
                            apiVersion:
                              type: string
                            fieldsType:
                              type: string
                            fieldsV1:
                              type: object
                            manager:
                              type: string
                            operation:
                              type: string
                            subresource:
                              type: string
                            time:
                              format: date-time
                              type: string
                          type: object
                        type: array
                      name:
                        type: string
                      namespace:
                        type: string
                      ownerReferences:
                        items:
                          properties:
                            apiVersion:
                              type: string
                            blockOwnerDeletion:
                              type: boolean
                            controller:
                              type: boolean
                            kind:
                              type: string
                            name:
                              type: string
                            uid:
                              type: string
                          required:
                          - apiVersion
                          - kind
                          - name
                          - uid
                          type: object
                        type: array
                      resourceVersion:
                        type: string
                      selfLink:
                        type: string
                      uid:
                        type: string
                    type: object
                  spec:
                    properties:
                      activeDeadlineSeconds:
                        format: int64
                        type: integer
                      affinity:
                        properties:
                          nodeAffinity:
                            properties:
                              preferredDuringSchedulingIgnoredDuringExecution:
                                items:
                                  properties:
                                    preference:
                                      properties:
                                        matchExpressions:
                                          items:
                                            properties:
                                              key:
                                                type: string
                                              operator:
                                                type: string
                                              values:
                                                items:
                                                  type: string
                                                type: array
                                            required:
                                            - key
                                            - operator
                                            type: object
                                          type: array
                                        matchFields:
                                          items:
                                            properties:
                                              key:
                                                type: string
                                              operator:
                                                type: string
                                              values:
                                                items:
                                                  type: string
                                                type: array
                                            required:
                                            - key
                                            - operator
                                            type: object
                                          type: array
                                      type: object
                                    weight:
                                      format: int32
                                      type: integer
                                  required:
                                  - preference
                                  - weight
                                  type: object
                                type: array
                              requiredDuringSchedulingIgnoredDuringExecution:
                                properties:
                                  nodeSelectorTerms:
                                    items:
                                      properties:
                                        matchExpressions:
                                          items:
                                            properties:
                                              key:
                                                type: string
                                              operator:
                                                type: string
                                              values:
                                                items:
                                                  type: string
                                                type: array
                                            required:
                                            - key
                                            - operator
                                            type: object
                                          type: array
                                        matchFields:
                                          items:
                                            properties:
                                              key:
                                                type: string
                                              operator:
                                                type: string
                                              values:
                                                items:
                                                  type: string
                                                type: array
                                            required:
                                            - key
                                            - operator
                                            type: object
                                          type: array
                                      type: object
                                    type: array
                                required:
                                - nodeSelectorTerms
                                type: object
                            type: object
                          podAffinity:
                            properties:
                              preferredDuringSchedulingIgnoredDuringExecution:
                                items:
                                  properties:
                                    podAffinityTerm:
                                      properties:
                                        labelSelector:
                                          properties:
                                            matchExpressions:
                                              items:
                                                properties:
                                                  key:
                                                    type: string
                                                  operator:
                                                    type: string
                                                  values:
                                                    items:
                                                      type: string
                                                    type: array
                                                required:
                                                - key
                                                - operator
                                                type: object
                                              type: array
                                            matchLabels:
                                              additionalProperties:
                                                type: string
                                              nullable: true
                                              type: object
                                          type: object
                                        matchLabelKeys:
                                          items:
                                            type: string
                                          type: array
                                        mismatchLabelKeys:
                                          items:
                                            type: string
                                          type: array
                                        namespaceSelector:
                                          properties:
                                            matchExpressions:
                                              items:
                                                properties:
                                                  key:
                                                    type: string
                                                  operator:
                                                    type: string
                                                  values:
                                                    items:
                                                      type: string
                                                    type: array
                                                required:
                                                - key
                                                - operator
                                                type: object
                                              type: array
                                            matchLabels:
                                              additionalProperties:
                                                type: string
                                              nullable: true
                                              type: object
                                          type: object
                                        namespaces:
                                          items:
                                            type: string
                                          type: array
                                        topologyKey:
                                          type: string
                                      required:
                                      - topologyKey
                                      type: object
                                    weight:
                                      format: int32
                                      type: integer
                                  required:
                                  - podAffinityTerm
                                  - weight
                                  type: object
                                type: array
                              requiredDuringSchedulingIgnoredDuringExecution:
                                items:
                                  properties:
                                    labelSelector:
                                      properties:
                                        matchExpressions:
                                          items:
                                            properties:
                                              key:
                                                type: string
                                              operator:
                                                type: string
                                              values:
                                                items:
                                                  type: string
                                                type: array
                                            required:
                                            - key
                                            - operator
                                            type: object
                                          type: array
                                        matchLabels:
                                          additionalProperties:
                                            type: string
                                          nullable: true
                                          type: object
                                      type: object
                                    matchLabelKeys:
                                      items:
                                        type: string
                                      type: array
                                    mismatchLabelKeys:
                                      items:
                                        type: string
                                      type: array
                                    namespaceSelector:
                                      properties:
                                        matchExpressions:
                                          items:
                                            properties:
                                              key:
                                                type: string
                                              operator:
                                                type: string
                                              values:
                                                items:
                                                  type: string
                                                type: array
                                            required:
                                            - key
                                            - operator
                                            type: object
                                          type: array
                                        matchLabels:
                                          additionalProperties:
                                            type: string
                                          nullable: true
                                          type: object
                                      type: object
                                    namespaces:
                                      items:
                                        type: string
                                      type: array
                                    topologyKey:
                                      type: string
                                  required:
                                  - topologyKey
                                  type: object
                                type: array
                            type: object
                          podAntiAffinity:
                            properties:
                              preferredDuringSchedulingIgnoredDuringExecution:
                                items:
                                  properties:
                                    podAffinityTerm:
                                      properties:
                                        labelSelector:
                                          properties:
                                            matchExpressions:
                                              items:
                                                properties:
                                                  key:
                                                    type: string
                                                  operator:
                                                    type: string
                                                  values:
                                                    items:
                                                      type: string
                                                    type: array
                                                required:
                                                - key
                                                - operator
                                                type: object
                                              type: array
                                            matchLabels:
                                              additionalProperties:
                                                type: string
                                              nullable: true
                                              type: object
                                          type: object
                                        matchLabelKeys:
                                          items:
                                            type: string
                                          type: array
                                        mismatchLabelKeys:
                                          items:
                                            type: string
                                          type: array
                                        namespaceSelector:
                                          properties:
                                            matchExpressions:
                                              items:
                                                properties:
                                                  key:
                                                    type: string
                                                  operator:
                                                    type: string
                                                  values:
                                                    items:
                                                      type: string
                                                    type: array
                                                required:
                                                - key
                                                - operator
                                                type: object
                                              type: array
                                            matchLabels:
                                              additionalProperties:
                                                type: string
                                              nullable: true
                                              type: object
                                          type: object
                                        namespaces:
                                          items:
                                            type: string
                                          type: array
                                        topologyKey:
                                          type: string
                                      required:
                                      - topologyKey
                                      type: object
                                    weight:
                                      format: int32
                                      type: integer
                                  required:
                                  - podAffinityTerm
                                  - weight
                                  type: object
                                type: array
                              requiredDuringSchedulingIgnoredDuringExecution:
                                items:
                                  properties:
                                    labelSelector:
                                      properties:
                                        matchExpressions:
                                          items:
                                            properties:
                                              key:
                                                type: string
                                              operator:
                                                type: string
                                              values:
                                                items:
                                                  type: string
                                                type: array
                                            required:
                                            - key
                                            - operator
                                            type: object
                                          type: array
                                        matchLabels:
                                          additionalProperties:
                                            type: string
                                          nullable: true
                                          type: object
                                      type: object
                                    matchLabelKeys:
                                      items:
                                        type: string
                                      type: array
                                    mismatchLabelKeys:
                                      items:
                                        type: string
                                      type: array
                                    namespaceSelector:
                                      properties:
                                        matchExpressions:
                                          items:
                                            properties:
                                              key:
                                                type: string
                                              operator:
                                                type: string
                                              values:
                                                items:
                                                  type: string
                                                type: array
                                            required:
                                            - key
                                            - operator
                                            type: object
                                          type: array
                                        matchLabels:
                                          additionalProperties:
                                            type: string
                                          nullable: true
                                          type: object
                                      type: object
                                    namespaces:
                                      items:
                                        type: string
                                      type: array
                                    topologyKey:
                                      type: string
                                  required:
                                  - topologyKey
                                  type: object
                                type: array
                            type: object
                        type: object
                      automountServiceAccountToken:
                        type: boolean
                      containers:
                        items:
                          properties:
                            args:
                              items:
                                type: string
                              type: array
                            command:
                              items:
                                type: string
                              type: array
                            env:
                              items:
                                properties:
                                  name:
                                    type: string
                                  value:
                                    type: string
                                  valueFrom:
                                    properties:
                                      configMapKeyRef:
                                        properties:
                                          key:
                                            type: string
                                          name:
                                            type: string
                                          optional:
                                            type: boolean
                                        required:
                                        - key
                                        - name
                                        type: object
                                      fieldRef:
                                        properties:
                                          apiVersion:
                                            type: string
                                          fieldPath:
                                            type: string
                                        required:
                                        - fieldPath
                                        type: object
                                      fileKeyRef:
                                        properties:
                                          key:
                                            type: string
                                          optional:
                                            type: boolean
                                          path:
                                            type: string
                                          volumeName:
                                            type: string
                                        required:
                                        - key
                                        - path
                                        - volumeName
                                        type: object
                                      resourceFieldRef:
                                        properties:
                                          containerName:
                                            type: string
                                          divisor:
                                            x-kubernetes-int-or-string: true
                                          resource:
                                            type: string
                                        required:
                                        - resource
                                        type: object
                                      secretKeyRef:
                                        properties:
                                          key:
                                            type: string
                                          name:
                                            type: string
                                          optional:
                                            type: boolean
                                        required:
                                        - key
                                        - name
                                        type: object
                                    type: object
                                required:
                                - name
                                type: object
                              type: array
                              x-kubernetes-list-map-keys:
                              - name
                              x-kubernetes-list-type: map
                            envFrom:
                              items:
                                properties:
                                  configMapRef:
                                    properties:
                                      name:
                                        type: string
                                      optional:
                                        type: boolean
                                    required:
                                    - name
                                    type: object
                                  prefix:
                                    type: string
                                  secretRef:
                                    properties:
                                      name:
                                        type: string
                                      optional:
                                        type: boolean
                                    required:
                                    - name
                                    type: object
                                type: object
                              type: array
                            image:
                              type: string
                            imagePullPolicy:
                              type: string
                            lifecycle:
                              properties:
                                postStart:
                                  properties:
                                    exec:
                                      properties:
                                        command:
                                          items:
                                            type: string
                                          type: array
                                      type: object
                                    httpGet:
                                      properties:
                                        host:
                                          type: string
                                        httpHeaders:
                                          items:
                                            properties:
                                              name:
                                                type: string
                                              value:
                                                type: string
                                            required:
                                            - name
                                            - value
                                            type: object
                                          type: array
                                        path:
                                          type: string
                                        port:
                                          x-kubernetes-int-or-string: true
                                        scheme:
                                          type: string
                                      required:
                                      - port
                                      type: object
                                    sleep:
                                      properties:
                                        seconds:
                                          format: int64
                                          type: integer
                                      required:
                                      - seconds
                                      type: object
                                    tcpSocket:
                                      properties:
                                        host:
                                          type: string
                                        port:
                                          x-kubernetes-int-or-string: true
                                      required:
                                      - port
                                      type: object
                                  type: object
                                preStop:
                                  properties:
                                    exec:
                                      properties:
                                        command:
                                          items:
                                            type: string
                                          type: array
                                      type: object
                                    httpGet:
                                      properties:
                                        host:
                                          type: string
                                        httpHeaders:
                                          items:
                                            properties:
                                              name:
                                                type: string
                                              value:
                                                type: string
                                            required:
                                            - name
                                            - value
                                            type: object
                                          type: array
                                        path:
                                          type: string
                                        port:
                                          x-kubernetes-int-or-string: true
                                        scheme:
                                          type: string
                                      required:
                                      - port
                                      type: object
                                    sleep:
                                      properties:
                                        seconds:
                                          format: int64
                                          type: integer
                                      required:
                                      - seconds
                                      type: object
                                    tcpSocket:
                                      properties:
                                        host:
                                          type: string
                                        port:
                                          x-kubernetes-int-or-string: true
                                      required:
                                      - port
                                      type: object
                                  type: object
                                stopSignal:
                                  type: string
                              type: object
                            livenessProbe:
                              properties:
                                exec:
                                  properties:
                                    command:
                                      items:
                                        type: string
                                      type: array
                                  type: object
                                failureThreshold:
                                  format: int32
                                  type: integer
                                grpc:
                                  properties:
                                    port:
                                      format: int32
                                      type: integer
                                    service:
                                      type: string
                                  required:
                                  - port
                                  type: object
                                httpGet:
                                  properties:
                                    host:
                                      type: string
                                    httpHeaders:
                                      items:
                                        properties:
                                          name:
                                            type: string
                                          value:
                                            type: string
                                        required:
                                        - name
                                        - value
                                        type: object
                                      type: array
                                    path:
                                      type: string
                                    port:
                                      x-kubernetes-int-or-string: true
                                    scheme:
                                      type: string
                                  required:
                                  - port
                                  type: object
                                initialDelaySeconds:
                                  format: int32
                                  type: integer
                                periodSeconds:
                                  format: int32
                                  type: integer
                                successThreshold:
                                  format: int32
                                  type: integer
                                tcpSocket:
                                  properties:
                                    host:
                                      type: string
                                    port:
                                      x-kubernetes-int-or-string: true
                                  required:
                                  - port
                                  type: object
                                terminationGracePeriodSeconds:
                                  format: int64
                                  type: integer
                                timeoutSeconds:
                                  format: int32
                                  type: integer
                              type: object
                            name:
                              type: string
                            ports:
                              items:
                                properties:
                                  containerPort:
                                    format: int32
                                    type: integer
                                  hostIP:
                                    type: string
                                  hostPort:
                                    format: int32
                                    type: integer
                                  name:
                                    type: string
                                  protocol:
                                    type: string
                                required:
                                - containerPort
                                type: object
                              type: array
                            readinessProbe:
                              properties:
                                exec:
                                  properties:
                                    command:
                                      items:
                                        type: string
                                      type: array
                                  type: object
                                failureThreshold:
                                  format: int32
                                  type: integer
                                grpc:
                                  properties:
                                    port:
                                      format: int32
                                      type: integer
                                    service:
                                      type: string
                                  required:
                                  - port
                                  type: object
                                httpGet:
                                  properties:
                                    host:
                                      type: string
                                    httpHeaders:
                                      items:
                                        properties:
                                          name:
                                            type: string
                                          value:
                                            type: string
                                        required:
                                        - name
                                        - value
                                        type: object
                                      type: array
                                    path:
                                      type: string
                                    port:
                                      x-kubernetes-int-or-string: true
                                    scheme:
                                      type: string
                                  required:
                                  - port
                                  type: object
                                initialDelaySeconds:
                                  format: int32
                                  type: integer
                                periodSeconds:
                                  format: int32
                                  type: integer
                                successThreshold:
                                  format: int32
                                  type: integer
                                tcpSocket:
                                  properties:
                                    host:
                                      type: string
                                    port:
                                      x-kubernetes-int-or-string: true
                                  required:
                                  - port
                                  type: object
                                terminationGracePeriodSeconds:
                                  format: int64
                                  type: integer
                                timeoutSeconds:
                                  format: int32
                                  type: integer
                              type: object
                            resizePolicy:
                              items:
                                properties:
                                  resourceName:
                                    type: string
                                  restartPolicy:
                                    type: string
                                required:
                                - resourceName
                                - restartPolicy
                                type: object
                              type: array
                            resources:
                              properties:
                                claims:
                                  items:
                                    properties:
                                      name:
                                        type: string
                                      request:
                                        type: string
                                    required:
                                    - name
                                    type: object
                                  type: array
                                limits:
                                  additionalProperties:
                                    x-kubernetes-int-or-string: true
                                  nullable: true
                                  type: object
                                requests:
                                  additionalProperties:
                                    x-kubernetes-int-or-string: true
                                  nullable: true
                                  type: object
                              type: object
                            restartPolicy:
                              type: string
                            restartPolicyRules:
                              items:
                                properties:
                                  action:
                                    type: string
                                  exitCodes:
                                    properties:
                                      operator:
                                        type: string
                                      values:
                                        items:
                                          format: int32
                                          type: integer
                                        type: array
                                    required:
                                    - operator
                                    type: object
                                required:
                                - action
                                type: object
                              type: array
                            securityContext:
                              properties:
                                allowPrivilegeEscalation:
                                  type: boolean
                                appArmorProfile:
                                  properties:
                                    localhostProfile:
                                      type: string
                                    type:
                                      type: string
                                  required:
                                  - type
                                  type: object
                                capabilities:
                                  properties:
                                    add:
                                      items:
                                        type: string
                                      type: array
                                    drop:
                                      items:
                                        type: string
                                      type: array
                                  type: object
                                privileged:
                                  type: boolean
                                procMount:
                                  type: string
                                readOnlyRootFilesystem:
                                  type: boolean
                                runAsGroup:
                                  format: int64
                                  type: integer
                                runAsNonRoot:
                                  type: boolean
                                runAsUser:
                                  format: int64
                                  type: integer
                                seLinuxOptions:
                                  properties:
                                    level:
                                      type: string
                                    role:
                                      type: string
                                    type:
                                      type: string
                                    user:
                                      type: string
                                  type: object
                                seccompProfile:
                                  properties:
                                    localhostProfile:
                                      type: string
                                    type:
                                      type: string
                                  required:
                                  - type
                                  type: object
                                windowsOptions:
                                  properties:
                                    gmsaCredentialSpec:
                                      type: string
                                    gmsaCredentialSpecName:
                                      type: string
                                    hostProcess:
                                      type: boolean
                                    runAsUserName:
                                      type: string
                                  type: object
                              type: object
                            startupProbe:
                              properties:
                                exec:
                                  properties:
                                    command:
                                      items:
                                        type: string
                                      type: array
                                  type: object
                                failureThreshold:
                                  format: int32
                                  type: integer
                                grpc:
                                  properties:
                                    port:
                                      format: int32
                                      type: integer
                                    service:
                                      type: string
                                  required:
                                  - port
                                  type: object
                                httpGet:
                                  properties:
                                    host:
                                      type: string
                                    httpHeaders:
                                      items:
                                        properties:
                                          name:
                                            type: string
                                          value:
                                            type: string
                                        required:
                                        - name
                                        - value
                                        type: object
                                      type: array
                                    path:
                                      type: string
                                    port:
                                      x-kubernetes-int-or-string: true
                                    scheme:
                                      type: string
                                  required:
                                  - port
                                  type: object
                                initialDelaySeconds:
                                  format: int32
                                  type: integer
                                periodSeconds:
                                  format: int32
                                  type: integer
                                successThreshold:
                                  format: int32
                                  type: integer
                                tcpSocket:
                                  properties:
                                    host:
                                      type: string
                                    port:
                                      x-kubernetes-int-or-string: true
                                  required:
                                  - port
                                  type: object
                                terminationGracePeriodSeconds:
                                  format: int64
                                  type: integer
                                timeoutSeconds:
                                  format: int32
                                  type: integer
                              type: object
                            stdin:
                              type: boolean
                            stdinOnce:
                              type: boolean
                            terminationMessagePath:
                              type: string
                            terminationMessagePolicy:
                              type: string
                            tty:
                              type: boolean
                            volumeDevices:
                              items:
                                properties:
                                  devicePath:
                                    type: string
                                  name:
                                    type: string
                                required:
                                - devicePath
                                - name
                                type: object
                              type: array
                            volumeMounts:
                              items:
                                properties:
                                  mountPath:
                                    type: string
                                  mountPropagation:
                                    type: string
                                  name:
                                    type: string
                                  readOnly:
                                    type: boolean
                                  recursiveReadOnly:
                                    type: string
                                  subPath:
                                    type: string
                                  subPathExpr:
                                    type: string
                                required:
                                - mountPath
                                - name
                                type: object
                              type: array
                            workingDir:
                              type: string
                          required:
                          - name
                          type: object
                        type: array
                        x-kubernetes-list-map-keys:
                        - name
                        x-kubernetes-list-type: map
                      dnsConfig:
                        properties:
                          nameservers:
                            items:
                              type: string
                            type: array
                          options:
                            items:
                              properties:
                                name:
                                  type: string
                                value:
                                  type: string
                              type: object
                            type: array
                          searches:
                            items:
                              type: string
                            type: array
                        type: object
                      dnsPolicy:
                        type: string
                      enableServiceLinks:
                        type: boolean
                      ephemeralContainers:
                        items:
                          properties:
                            args:
                              items:
                                type: string
                              type: array
                            command:
                              items:
                                type: string
                              type: array
                            env:
                              items:
                                properties:
                                  name:
                                    type: string
                                  value:
                                    type: string
                                  valueFrom:
                                    properties:
                                      configMapKeyRef:
                                        properties:
                                          key:
                                            type: string
                                          name:
                                            type: string
                                          optional:
                                            type: boolean
                                        required:
                                        - key
                                        - name
                                        type: object
                                      fieldRef:
                                        properties:
                                          apiVersion:
                                            type: string
                                          fieldPath:
                                            type: string
                                        required:
                                        - fieldPath
                                        type: object
                                      fileKeyRef:
                                        properties:
                                          key:
                                            type: string
                                          optional:
                                            type: boolean
                                          path:
                                            type: string
                                          volumeName:
                                            type: string
                                        required:
                                        - key
                                        - path
                                        - volumeName
                                        type: object
                                      resourceFieldRef:
                                        properties:
                                          containerName:
                                            type: string
                                          divisor:
                                            x-kubernetes-int-or-string: true
                                          resource:
                                            type: string
                                        required:
                                        - resource
                                        type: object
                                      secretKeyRef:
                                        properties:
                                          key:
                                            type: string
                                          name:
                                            type: string
                                          optional:
                                            type: boolean
                                        required:
                                        - key
                                        - name
                                        type: object
                                    type: object
                                required:
                                - name
                                type: object
                              type: array
                              x-kubernetes-list-map-keys:
                              - name
                              x-kubernetes-list-type: map
                            envFrom:
                              items:
                                properties:
                                  configMapRef:
                                    properties:
                                      name:
                                        type: string
                                      optional:
                                        type: boolean
                                    required:
                                    - name
                                    type: object
                                  prefix:
                                    type: string
                                  secretRef:
                                    properties:
                                      name:
                                        type: string
                                      optional:
                                        type: boolean
                                    required:
                                    - name
                                    type: object
                                type: object
                              type: array
                            image:
                              type: string
                            imagePullPolicy:
                              type: string
                            lifecycle:
                              properties:
                                postStart:
                                  properties:
                                    exec:
                                      properties:
                                        command:
                                          items:
                                            type: string
                                          type: array
                                      type: object
                                    httpGet:
                                      properties:
                                        host:
                                          type: string
                                        httpHeaders:
                                          items:
                                            properties:
                                              name:
                                                type: string
                                              value:
                                                type: string
                                            required:
                                            - name
                                            - value
                                            type: object
                                          type: array
                                        path:
                                          type: string
                                        port:
                                          x-kubernetes-int-or-string: true
                                        scheme:
                                          type: string
                                      required:
                                      - port
                                      type: object
                                    sleep:
                                      properties:
                                        seconds:
                                          format: int64
                                          type: integer
                                      required:
                                      - seconds
                                      type: object
                                    tcpSocket:
                                      properties:
                                        host:
                                          type: string
                                        port:
                                          x-kubernetes-int-or-string: true
                                      required:
                                      - port
                                      type: object
                                  type: object
                                preStop:
                                  properties:
                                    exec:
                                      properties:
                                        command:
                                          items:
                                            type: string
                                          type: array
                                      type: object
                                    httpGet:
                                      properties:
                                        host:
                                          type: string
                                        httpHeaders:
                                          items:
                                            properties:
                                              name:
                                                type: string
                                              value:
                                                type: string
                                            required:
                                            - name
                                            - value
                                            type: object
                                          type: array
                                        path:
                                          type: string
                                        port:
                                          x-kubernetes-int-or-string: true
                                        scheme:
                                          type: string
                                      required:
                                      - port
                                      type: object
                                    sleep:
                                      properties:
                                        seconds:
                                          format: int64
                                          type: integer
                                      required:
                                      - seconds
                                      type: object
                                    tcpSocket:
                                      properties:
                                        host:
                                          type: string
                                        port:
                                          x-kubernetes-int-or-string: true
                                      required:
                                      - port
                                      type: object
                                  type: object
                                stopSignal:
                                  type: string
                              type: object
                            livenessProbe:
                              properties:
                                exec:
                                  properties:
                                    command:
                                      items:
                                        type: string
                                      type: array
                                  type: object
                                failureThreshold:
                                  format: int32
                                  type: integer
                                grpc:
                                  properties:
                                    port:
                                      format: int32
                                      type: integer
                                    service:
                                      type: string
                                  required:
                                  - port
                                  type: object
                                httpGet:
                                  properties:
                                    host:
                                      type: string
                                    httpHeaders:
                                      items:
                                        properties:
                                          name:
                                            type: string
                                          value:
                                            type: string
                                        required:
                                        - name
                                        - value
                                        type: object
                                      type: array
                                    path:
                                      type: string
                                    port:
                                      x-kubernetes-int-or-string: true
                                    scheme:
                                      type: string
                                  required:
                                  - port
                                  type: object
                                initialDelaySeconds:
                                  format: int32
                                  type: integer
                                periodSeconds:
                                  format: int32
                                  type: integer
                                successThreshold:
                                  format: int32
                                  type: integer
                                tcpSocket:
                                  properties:
                                    host:
                                      type: string
                                    port:
                                      x-kubernetes-int-or-string: true
                                  required:
                                  - port
                                  type: object
                                terminationGracePeriodSeconds:
                                  format: int64
                                  type: integer
                                timeoutSeconds:
                                  format: int32
                                  type: integer
                              type: object
                            name:
                              type: string
                            ports:
                              items:
                                properties:
                                  containerPort:
                                    format: int32
                                    type: integer
                                  hostIP:
                                    type: string
                                  hostPort:
                                    format: int32
                                    type: integer
                                  name:
                                    type: string
                                  protocol:
                                    type: string
                                required:
                                - containerPort
                                type: object
                              type: array
                            readinessProbe:
                              properties:
                                exec:
                                  properties:
                                    command:
                                      items:
                                        type: string
                                      type: array
                                  type: object
                                failureThreshold:
                                  format: int32
                                  type: integer
                                grpc:
                                  properties:
                                    port:
                                      format: int32
                                      type: integer
                                    service:
                                      type: string
                                  required:
                                  - port
                                  type: object
                                httpGet:
                                  properties:
                                    host:
                                      type: string
                                    httpHeaders:
                                      items:
                                        properties:
                                          name:
                                            type: string
                                          value:
                                            type: string
                                        required:
                                        - name
                                        - value
                                        type: object
                                      type: array
                                    path:
                                      type: string
                                    port:
                                      x-kubernetes-int-or-string: true
                                    scheme:
                                      type: string
                                  required:
                                  - port
                                  type: object
                                initialDelaySeconds:
                                  format: int32
                                  type: integer
                                periodSeconds:
                                  format: int32
                                  type: integer
                                successThreshold:
                                  format: int32
                                  type: integer
                                tcpSocket:
                                  properties:
                                    host:
                                      type: string
                                    port:
                                      x-kubernetes-int-or-string: true
                                  required:
                                  - port
                                  type: object
                                terminationGracePeriodSeconds:
                                  format: int64
                                  type: integer
                                timeoutSeconds:
                                  format: int32
                                  type: integer
                              type: object
                            resizePolicy:
                              items:
                                properties:
                                  resourceName:
                                    type: string
                                  restartPolicy:
                                    type: string
                                required:
                                - resourceName
                                - restartPolicy
                                type: object
                              type: array
                            resources:
                              properties:
                                claims:
                                  items:
                                    properties:
                                      name:
                                        type: string
                                      request:
                                        type: string
                                    required:
                                    - name
                                    type: object
                                  type: array
                                limits:
                                  additionalProperties:
                                    x-kubernetes-int-or-string: true
                                  nullable: true
                                  type: object
                                requests:
                                  additionalProperties:
                                    x-kubernetes-int-or-string: true
                                  nullable: true
                                  type: object
                              type: object
                            restartPolicy:
                              type: string
                            restartPolicyRules:
                              items:
                                properties:
                                  action:
                                    type: string
                                  exitCodes:
                                    properties:
                                      operator:
                                        type: string
                                      values:
                                        items:
                                          format: int32
                                          type: integer
                                        type: array
                                    required:
                                    - operator
                                    type: object
                                required:
                                - action
                                type: object
                              type: array
                            securityContext:
                              properties:
                                allowPrivilegeEscalation:
                                  type: boolean
                                appArmorProfile:
                                  properties:
                                    localhostProfile:
                                      type: string
                                    type:
                                      type: string
                                  required:
                                  - type
                                  type: object
                                capabilities:
                                  properties:
                                    add:
                                      items:
                                        type: string
                                      type: array
                                    drop:
                                      items:
                                        type: string
                                      type: array
                                  type: object
                                privileged:
                                  type: boolean
                                procMount:
                                  type: string
                                readOnlyRootFilesystem:
                                  type: boolean
                                runAsGroup:
                                  format: int64
                                  type: integer
                                runAsNonRoot:
                                  type: boolean
                                runAsUser:
                                  format: int64
                                  type: integer
                                seLinuxOptions:
                                  properties:
                                    level:
                                      type: string
                                    role:
                                      type: string
                                    type:
                                      type: string
                                    user:
                                      type: string
                                  type: object
                                seccompProfile:
                                  properties:
                                    localhostProfile:
                                      type: string
                                    type:
                                      type: string
                                  required:
                                  - type
                                  type: object
                                windowsOptions:
                                  properties:
                                    gmsaCredentialSpec:
                                      type: string
                                    gmsaCredentialSpecName:
                                      type: string
                                    hostProcess:
                                      type: boolean
                                    runAsUserName:
                                      type: string
                                  type: object
                              type: object
                            startupProbe:
                              properties:
                                exec:
                                  properties:
                                    command:
                                      items:
                                        type: string
                                      type: array
                                  type: object
                                failureThreshold:
                                  format: int32
                                  type: integer
                                grpc:
                                  properties:
                                    port:
                                      format: int32
                                      type: integer
                                    service:
                                      type: string
                                  required:
                                  - port
                                  type: object
                                httpGet:
                                  properties:
                                    host:
                                      type: string
                                    httpHeaders:
                                      items:
                                        properties:
                                          name:
                                            type: string
                                          value:
                                            type: string
                                        required:
                                        - name
                                        - value
                                        type: object
                                      type: array
                                    path:
                                      type: string
                                    port:
                                      x-kubernetes-int-or-string: true
                                    scheme:
                                      type: string
                                  required:
                                  - port
                                  type: object
                                initialDelaySeconds:
                                  format: int32
                                  type: integer
                                periodSeconds:
                                  format: int32
                                  type: integer
                                successThreshold:
                                  format: int32
                                  type: integer
                                tcpSocket:
                                  properties:
                                    host:
                                      type: string
                                    port:
                                      x-kubernetes-int-or-string: true
                                  required:
                                  - port
                                  type: object
                                terminationGracePeriodSeconds:
                                  format: int64
                                  type: integer
                                timeoutSeconds:
                                  format: int32
                                  type: integer
                              type: object
                            stdin:
                              type: boolean
                            stdinOnce:
                              type: boolean
                            targetContainerName:
                              type: string
                            terminationMessagePath:
                              type: string
                            terminationMessagePolicy:
                              type: string
                            tty:
                              type: boolean
                            volumeDevices:
                              items:
                                properties:
                                  devicePath:
                                    type: string
                                  name:
                                    type: string
                                required:
                                - devicePath
                                - name
                                type: object
                              type: array
                            volumeMounts:
                              items:
                                properties:
                                  mountPath:
                                    type: string
                                  mountPropagation:
                                    type: string
                                  name:
                                    type: string
                                  readOnly:
                                    type: boolean
                                  recursiveReadOnly:
                                    type: string
                                  subPath:
                                    type: string
                                  subPathExpr:
                                    type: string
                                required:
                                - mountPath
                                - name
                                type: object
                              type: array
                            workingDir:
                              type: string
                          required:
                          - name
                          type: object
                        type: array
                      hostAliases:
                        items:
                          properties:
                            hostnames:
                              items:
                                type: string
                              type: array
                            ip:
                              type: string
                          required:
                          - ip
                          type: object
                        type: array
                      hostIPC:
                        type: boolean
                      hostNetwork:
                        type: boolean
                      hostPID:
                        type: boolean
                      hostUsers:
                        type: boolean
                      hostname:
                        type: string
                      hostnameOverride:
                        type: string
                      imagePullSecrets:
                        items:
                          properties:
                            name:
                              type: string
                          required:
                          - name
                          type: object
                        type: array
                      initContainers:
                        items:
                          properties:
                            args:
                              items:
                                type: string
                              type: array
                            command:
                              items:
                                type: string
                              type: array
                            env:
                              items:
                                properties:
                                  name:
                                    type: string
                                  value:
                                    type: string
                                  valueFrom:
                                    properties:
                                      configMapKeyRef:
                                        properties:
                                          key:
                                            type: string
                                          name:
                                            type: string
                                          optional:
                                            type: boolean
                                        required:
                                        - key
                                        - name
                                        type: object
                                      fieldRef:
                                        properties:
                                          apiVersion:
                                            type: string
                                          fieldPath:
                                            type: string
                                        required:
                                        - fieldPath
                                        type: object
                                      fileKeyRef:
                                        properties:
                                          key:
                                            type: string
                                          optional:
                                            type: boolean
                                          path:
                                            type: string
                                          volumeName:
                                            type: string
                                        required:
                                        - key
                                        - path
                                        - volumeName
                                        type: object
                                      resourceFieldRef:
                                        properties:
                                          containerName:
                                            type: string
                                          divisor:
                                            x-kubernetes-int-or-string: true
                                          resource:
                                            type: string
                                        required:
                                        - resource
                                        type: object
                                      secretKeyRef:
                                        properties:
                                          key:
                                            type: string
                                          name:
                                            type: string
                                          optional:
                                            type: boolean
                                        required:
                                        - key
                                        - name
                                        type: object
                                    type: object
                                required:
                                - name
                                type: object
                              type: array
                              x-kubernetes-list-map-keys:
                              - name
                              x-kubernetes-list-type: map
                            envFrom:
                              items:
                                properties:
                                  configMapRef:
                                    properties:
                                      name:
                                        type: string
                                      optional:
                                        type: boolean
                                    required:
                                    - name
                                    type: object
                                  prefix:
                                    type: string
                                  secretRef:
                                    properties:
                                      name:
                                        type: string
                                      optional:
                                        type: boolean
                                    required:
                                    - name
                                    type: object
                                type: object
                              type: array
                            image:
                              type: string
                            imagePullPolicy:
                              type: string
                            lifecycle:
                              properties:
                                postStart:
                                  properties:
                                    exec:
                                      properties:
                                        command:
                                          items:
                                            type: string
                                          type: array
                                      type: object
                                    httpGet:
                                      properties:
                                        host:
                                          type: string
                                        httpHeaders:
                                          items:
                                            properties:
                                              name:
                                                type: string
                                              value:
                                                type: string
                                            required:
                                            - name
                                            - value
                                            type: object
                                          type: array
                                        path:
                                          type: string
                                        port:
                                          x-kubernetes-int-or-string: true
                                        scheme:
                                          type: string
                                      required:
                                      - port
                                      type: object
                                    sleep:
                                      properties:
                                        seconds:
                                          format: int64
                                          type: integer
                                      required:
                                      - seconds
                                      type: object
                                    tcpSocket:
                                      properties:
                                        host:
                                          type: string
                                        port:
                                          x-kubernetes-int-or-string: true
                                      required:
                                      - port
                                      type: object
                                  type: object
                                preStop:
                                  properties:
                                    exec:
                                      properties:
                                        command:
                                          items:
                                            type: string
                                          type: array
                                      type: object
                                    httpGet:
                                      properties:
                                        host:
                                          type: string
                                        httpHeaders:
                                          items:
                                            properties:
                                              name:
                                                type: string
                                              value:
                                                type: string
                                            required:
                                            - name
                                            - value
                                            type: object
                                          type: array
                                        path:
                                          type: string
                                        port:
                                          x-kubernetes-int-or-string: true
                                        scheme:
                                          type: string
                                      required:
                                      - port
                                      type: object
                                    sleep:
                                      properties:
                                        seconds:
                                          format: int64
                                          type: integer
                                      required:
                                      - seconds
                                      type: object
                                    tcpSocket:
                                      properties:
                                        host:
                                          type: string
                                        port:
                                          x-kubernetes-int-or-string: true
                                      required:
                                      - port
                                      type: object
                                  type: object
                                stopSignal:
                                  type: string
                              type: object
                            livenessProbe:
                              properties:
                                exec:
                                  properties:
                                    command:
                                      items:
                                        type: string
                                      type: array
                                  type: object
                                failureThreshold:
                                  format: int32
                                  type: integer
                                grpc:
                                  properties:
                                    port:
                                      format: int32
                                      type: integer
                                    service:
                                      type: string
                                  required:
                                  - port
                                  type: object
                                httpGet:
                                  properties:
                                    host:
                                      type: string
                                    httpHeaders:
                                      items:
                                        properties:
                                          name:
                                            type: string
                                          value:
                                            type: string
                                        required:
                                        - name
                                        - value
                                        type: object
                                      type: array
                                    path:
                                      type: string
                                    port:
                                      x-kubernetes-int-or-string: true
                                    scheme:
                                      type: string
                                  required:
                                  - port
                                  type: object
                                initialDelaySeconds:
                                  format: int32
                                  type: integer
                                periodSeconds:
                                  format: int32
                                  type: integer
                                successThreshold:
                                  format: int32
                                  type: integer
                                tcpSocket:
                                  properties:
                                    host:
                                      type: string
                                    port:
                                      x-kubernetes-int-or-string: true
                                  required:
                                  - port
                                  type: object
                                terminationGracePeriodSeconds:
                                  format: int64
                                  type: integer
                                timeoutSeconds:
                                  format: int32
                                  type: integer
                              type: object
                            name:
                              type: string
                            ports:
                              items:
                                properties:
                                  containerPort:
                                    format: int32
                                    type: integer
                                  hostIP:
                                    type: string
                                  hostPort:
                                    format: int32
                                    type: integer
                                  name:
                                    type: string
                                  protocol:
                                    type: string
                                required:
                                - containerPort
                                type: object
                              type: array
                            readinessProbe:
                              properties:
                                exec:
                                  properties:
                                    command:
                                      items:
                                        type: string
                                      type: array
                                  type: object
                                failureThreshold:
                                  format: int32
                                  type: integer
                                grpc:
                                  properties:
                                    port:
                                      format: int32
                                      type: integer
                                    service:
                                      type: string
                                  required:
                                  - port
                                  type: object
                                httpGet:
                                  properties:
                                    host:
                                      type: string
                                    httpHeaders:
                                      items:
                                        properties:
                                          name:
                                            type: string
                                          value:
                                            type: string
                                        required:
                                        - name
                                        - value
                                        type: object
                                      type: array
                                    path:
                                      type: string
                                    port:
                                      x-kubernetes-int-or-string: true
                                    scheme:
                                      type: string
                                  required:
                                  - port
                                  type: object
                                initialDelaySeconds:
                                  format: int32
                                  type: integer
                                periodSeconds:
                                  format: int32
                                  type: integer
                                successThreshold:
                                  format: int32
                                  type: integer
                                tcpSocket:
                                  properties:
                                    host:
                                      type: string
                                    port:
                                      x-kubernetes-int-or-string: true
                                  required:
                                  - port
                                  type: object
                                terminationGracePeriodSeconds:
                                  format: int64
                                  type: integer
                                timeoutSeconds:
                                  format: int32
                                  type: integer
                              type: object
                            resizePolicy:
                              items:
                                properties:
                                  resourceName:
                                    type: string
                                  restartPolicy:
                                    type: string
                                required:
                                - resourceName
                                - restartPolicy
                                type: object
                              type: array
                            resources:
                              properties:
                                claims:
                                  items:
                                    properties:
                                      name:
                                        type: string
                                      request:
                                        type: string
                                    required:
                                    - name
                                    type: object
                                  type: array
                                limits:
                                  additionalProperties:
                                    x-kubernetes-int-or-string: true
                                  nullable: true
                                  type: object
                                requests:
                                  additionalProperties:
                                    x-kubernetes-int-or-string: true
                                  nullable: true
                                  type: object
                              type: object
                            restartPolicy:
                              type: string
                            restartPolicyRules:
                              items:
                                properties:
                                  action:
                                    type: string
                                  exitCodes:
                                    properties:
                                      operator:
                                        type: string
                                      values:
                                        items:
                                          format: int32
                                          type: integer
                                        type: array
                                    required:
                                    - operator
                                    type: object
                                required:
                                - action
                                type: object
                              type: array
                            securityContext:
                              properties:
                                allowPrivilegeEscalation:
                                  type: boolean
                                appArmorProfile:
                                  properties:
                                    localhostProfile:
                                      type: string
                                    type:
                                      type: string
                                  required:
                                  - type
                                  type: object
                                capabilities:
                                  properties:
                                    add:
                                      items:
                                        type: string
                                      type: array
                                    drop:
                                      items:
                                        type: string
                                      type: array
                                  type: object
                                privileged:
                                  type: boolean
                                procMount:
                                  type: string
                                readOnlyRootFilesystem:
                                  type: boolean
                                runAsGroup:
                                  format: int64
                                  type: integer
                                runAsNonRoot:
                                  type: boolean
                                runAsUser:
                                  format: int64
                                  type: integer
                                seLinuxOptions:
                                  properties:
                                    level:
                                      type: string
                                    role:
                                      type: string
                                    type:
                                      type: string
                                    user:
                                      type: string
                                  type: object
                                seccompProfile:
                                  properties:
                                    localhostProfile:
                                      type: string
                                    type:
                                      type: string
                                  required:
                                  - type
                                  type: object
                                windowsOptions:
                                  properties:
                                    gmsaCredentialSpec:
                                      type: string
                                    gmsaCredentialSpecName:
                                      type: string
                                    hostProcess:
                                      type: boolean
                                    runAsUserName:
                                      type: string
                                  type: object
                              type: object
                            startupProbe:
                              properties:
                                exec:
                                  properties:
                                    command:
                                      items:
                                        type: string
                                      type: array
                                  type: object
                                failureThreshold:
                                  format: int32
                                  type: integer
                                grpc:
                                  properties:
                                    port:
                                      format: int32
                                      type: integer
                                    service:
                                      type: string
                                  required:
                                  - port
                                  type: object
                                httpGet:
                                  properties:
                                    host:
                                      type: string
                                    httpHeaders:
                                      items:
                                        properties:
                                          name:
                                            type: string
                                          value:
                                            type: string
                                        required:
                                        - name
                                        - value
                                        type: object
                                      type: array
                                    path:
                                      type: string
                                    port:
                                      x-kubernetes-int-or-string: true
                                    scheme:
                                      type: string
                                  required:
                                  - port
                                  type: object
                                initialDelaySeconds:
                                  format: int32
                                  type: integer
                                periodSeconds:
                                  format: int32
                                  type: integer
                                successThreshold:
                                  format: int32
                                  type: integer
                                tcpSocket:
                                  properties:
                                    host:
                                      type: string
                                    port:
                                      x-kubernetes-int-or-string: true
                                  required:
                                  - port
                                  type: object
                                terminationGracePeriodSeconds:
                                  format: int64
                                  type: integer
                                timeoutSeconds:
                                  format: int32
                                  type: integer
                              type: object
                            stdin:
                              type: boolean
                            stdinOnce:
                              type: boolean
                            terminationMessagePath:
                              type: string
                            terminationMessagePolicy:
                              type: string
                            tty:
                              type: boolean
                            volumeDevices:
                              items:
                                properties:
                                  devicePath:
                                    type: string
                                  name:
                                    type: string
                                required:
                                - devicePath
                                - name
                                type: object
                              type: array
                            volumeMounts:
                              items:
                                properties:
                                  mountPath:
                                    type: string
                                  mountPropagation:
                                    type: string
                                  name:
                                    type: string
                                  readOnly:
                                    type: boolean
                                  recursiveReadOnly:
                                    type: string
                                  subPath:
                                    type: string
                                  subPathExpr:
                                    type: string
                                required:
                                - mountPath
                                - name
                                type: object
                              type: array
                            workingDir:
                              type: string
                          required:
                          - name
                          type: object
                        type: array
                        x-kubernetes-list-map-keys:
                        - name
                        x-kubernetes-list-type: map
                      nodeName:
                        type: string
                      nodeSelector:
                        additionalProperties:
                          type: string
                        nullable: true
                        type: object
                      os:
                        properties:
                          name:
                            type: string
                        required:
                        - name
                        type: object
                      overhead:
                        additionalProperties:
                          x-kubernetes-int-or-string: true
                        nullable: true
                        type: object
                      preemptionPolicy:
                        type: string
                      priority:
                        format: int32
                        type: integer
                      priorityClassName:
                        type: string
                      readinessGates:
                        items:
                          properties:
                            conditionType:
                              type: string
                          required:
                          - conditionType
                          type: object
                        type: array
                      resourceClaims:
                        items:
                          properties:
                            name:
                              type: string
                            resourceClaimName:
                              type: string
                            resourceClaimTemplateName:
                              type: string
                          required:
                          - name
                          type: object
                        type: array
                      resources:
                        properties:
                          claims:
                            items:
                              properties:
                                name:
                                  type: string
                                request:
                                  type: string
                              required:
                              - name
                              type: object
                            type: array
                          limits:
                            additionalProperties:
                              x-kubernetes-int-or-string: true
                            nullable: true
                            type: object
                          requests:
                            additionalProperties:
                              x-kubernetes-int-or-string: true
                            nullable: true
                            type: object
                        type: object
                      restartPolicy:
                        type: string
                      runtimeClassName:
                        type: string
                      schedulerName:
                        type: string
                      schedulingGates:
                        items:
                          properties:
                            name:
                              type: string
                          required:
                          - name
                          type: object
                        type: array
                      securityContext:
                        properties:
                          appArmorProfile:
                            properties:
                              localhostProfile:
                                type: string
                              type:
                                type: string
                            required:
                            - type
                            type: object
                          fsGroup:
                            format: int64
                            type: integer
                          fsGroupChangePolicy:
                            type: string
                          runAsGroup:
                            format: int64
                            type: integer
                          runAsNonRoot:
                            type: boolean
                          runAsUser:
                            format: int64
                            type: integer
                          seLinuxChangePolicy:
                            type: string
                          seLinuxOptions:
                            properties:
                              level:
                                type: string
                              role:
                                type: string
                              type:
                                type: string
                              user:
                                type: string
                            type: object
                          seccompProfile:
                            properties:
                              localhostProfile:
                                type: string
                              type:
                                type: string
                            required:
                            - type
                            type: object
                          supplementalGroups:
                            items:
                              format: int64
                              type: integer
                            type: array
                          supplementalGroupsPolicy:
                            type: string
                          sysctls:
                            items:
                              properties:
                                name:
                                  type: string
                                value:
                                  type: string
                              required:
                              - name
                              - value
                              type: object
                            type: array
                          windowsOptions:
                            properties:
                              gmsaCredentialSpec:
                                type: string
                              gmsaCredentialSpecName:
                                type: string
                              hostProcess:
                                type: boolean
                              runAsUserName:
                                type: string
                            type: object
                        type: object
                      serviceAccount:
                        type: string
                      serviceAccountName:
                        type: string
                      setHostnameAsFQDN:
                        type: boolean
                      shareProcessNamespace:
                        type: boolean
                      subdomain:
                        type: string
                      terminationGracePeriodSeconds:
                        format: int64
                        type: integer
                      tolerations:
                        items:
                          properties:
                            effect:
                              type: string
                            key:
                              type: string
                            operator:
                              type: string
                            tolerationSeconds:
                              format: int64
                              type: integer
                            value:
                              type: string
                          type: object
                        type: array
                      topologySpreadConstraints:
                        items:
                          properties:
                            labelSelector:
                              properties:
                                matchExpressions:
                                  items:
                                    properties:
                                      key:
                                        type: string
                                      operator:
                                        type: string
                                      values:
                                        items:
                                          type: string
                                        type: array
                                    required:
                                    - key
                                    - operator
                                    type: object
                                  type: array
                                matchLabels:
                                  additionalProperties:
                                    type: string
                                  nullable: true
                                  type: object
                              type: object
                            matchLabelKeys:
                              items:
                                type: string
                              type: array
                            maxSkew:
                              format: int32
                              type: integer
                            minDomains:
                              format: int32
                              type: integer
                            nodeAffinityPolicy:
                              type: string
                            nodeTaintsPolicy:
                              type: string
                            topologyKey:
                              type: string
                            whenUnsatisfiable:
                              type: string
                          required:
                          - maxSkew
                          - topologyKey
                          - whenUnsatisfiable
                          type: object
                        type: array
                      volumes:
                        items:
                          properties:
                            awsElasticBlockStore:
                              properties:
                                fsType:
                                  type: string
                                partition:
                                  format: int32
                                  type: integer
                                readOnly:
                                  type: boolean
                                volumeID:
                                  type: string
                              required:
                              - volumeID
                              type: object
                            azureDisk:
                              properties:
                                cachingMode:
                                  type: string
                                diskName:
                                  type: string
                                diskURI:
                                  type: string
                                fsType:
                                  type: string
                                kind:
                                  type: string
                                readOnly:
                                  type: boolean
                              required:
                              - diskName
                              - diskURI
                              type: object
                            azureFile:
                              properties:
                                readOnly:
                                  type: boolean
                                secretName:
                                  type: string
                                shareName:
                                  type: string
                              required:
                              - secretName
                              - shareName
                              type: object
                            cephfs:
                              properties:
                                monitors:
                                  items:
                                    type: string
                                  type: array
                                path:
                                  type: string
                                readOnly:
                                  type: boolean
                                secretFile:
                                  type: string
                                secretRef:
                                  properties:
                                    name:
                                      type: string
                                  required:
                                  - name
                                  type: object
                                user:
                                  type: string
                              required:
                              - monitors
                              type: object
                            cinder:
                              properties:
                                fsType:
                                  type: string
                                readOnly:
                                  type: boolean
                                secretRef:
                                  properties:
                                    name:
                                      type: string
                                  required:
                                  - name
                                  type: object
                                volumeID:
                                  type: string
                              required:
                              - volumeID
                              type: object
                            configMap:
                              properties:
                                defaultMode:
                                  format: int32
                                  type: integer
                                items:
                                  items:
                                    properties:
                                      key:
                                        type: string
                                      mode:
                                        format: int32
                                        type: integer
                                      path:
                                        type: string
                                    required:
                                    - key
                                    - path
                                    type: object
                                  type: array
                                name:
                                  type: string
                                optional:
                                  type: boolean
                              required:
                              - name
                              type: object
                            csi:
                              properties:
                                driver:
                                  type: string
                                fsType:
                                  type: string
                                nodePublishSecretRef:
                                  properties:
                                    name:
                                      type: string
                                  required:
                                  - name
                                  type: object
                                readOnly:
                                  type: boolean
                                volumeAttributes:
                                  additionalProperties:
                                    type: string
                                  nullable: true
                                  type: object
                              required:
                              - driver
                              type: object
                            downwardAPI:
                              properties:
                                defaultMode:
                                  format: int32
                                  type: integer
                                items:
                                  items:
                                    properties:
                                      fieldRef:
                                        properties:
                                          apiVersion:
                                            type: string
                                          fieldPath:
                                            type: string
                                        required:
                                        - fieldPath
                                        type: object
                                      mode:
                                        format: int32
                                        type: integer
                                      path:
                                        type: string
                                      resourceFieldRef:
                                        properties:
                                          containerName:
                                            type: string
                                          divisor:
                                            x-kubernetes-int-or-string: true
                                          resource:
                                            type: string
                                        required:
                                        - resource
                                        type: object
                                    required:
                                    - path
                                    type: object
                                  type: array
                              type: object
                            emptyDir:
                              properties:
                                medium:
                                  type: string
                                sizeLimit:
                                  x-kubernetes-int-or-string: true
                              type: object
                            ephemeral:
                              properties:
                                volumeClaimTemplate:
                                  properties:
                                    metadata:
                                      properties:
                                        annotations:
                                          additionalProperties:
                                            type: string
                                          nullable: true
                                          type: object
                                        creationTimestamp:
                                          format: date-time
                                          type: string
                                        deletionGracePeriodSeconds:
                                          format: int64
                                          type: integer
                                        deletionTimestamp:
                                          format: date-time
                                          type: string
                                        finalizers:
                                          items:
                                            type: string
                                          type: array
                                        generateName:
                                          type: string
                                        generation:
                                          format: int64
                                          type: integer
                                        labels:
                                          additionalProperties:
                                            type: string
                                          nullable: true
                                          type: object
                                        managedFields:
                                          items:
                                            properties:
                                              apiVersion:
                                                type: string
                                              fieldsType:
                                                type: string
                                              fieldsV1:
                                                type: object
                                              manager:
                                                type: string
                                              operation:
                                                type: string
                                              subresource:
                                                type: string
                                              time:
                                                format: date-time
                                                type: string
                                            type: object
                                          type: array
                                        name:
                                          type: string
                                        namespace:
                                          type: string
                                        ownerReferences:
                                          items:
                                            properties:
                                              apiVersion:
                                                type: string
                                              blockOwnerDeletion:
                                                type: boolean
                                              controller:
                                                type: boolean
                                              kind:
                                                type: string
                                              name:
                                                type: string
                                              uid:
                                                type: string
                                            required:
                                            - apiVersion
                                            - kind
                                            - name
                                            - uid
                                            type: object
                                          type: array
                                        resourceVersion:
                                          type: string
                                        selfLink:
                                          type: string
                                        uid:
                                          type: string
                                      type: object
                                    spec:
                                      properties:
                                        accessModes:
                                          items:
                                            type: string
                                          type: array
                                        dataSource:
                                          properties:
                                            apiGroup:
                                              type: string
                                            kind:
                                              type: string
                                            name:
                                              type: string
                                          required:
                                          - kind
                                          - name
                                          type: object
                                        dataSourceRef:
                                          properties:
                                            apiGroup:
                                              type: string
                                            kind:
                                              type: string
                                            name:
                                              type: string
                                            namespace:
                                              type: string
                                          required:
                                          - kind
                                          - name
                                          type: object
                                        resources:
                                          properties:
                                            limits:
                                              additionalProperties:
                                                x-kubernetes-int-or-string: true
                                              nullable: true
                                              type: object
                                            requests:
                                              additionalProperties:
                                                x-kubernetes-int-or-string: true
                                              nullable: true
                                              type: object
                                          type: object
                                        selector:
                                          properties:
                                            matchExpressions:
                                              items:
                                                properties:
                                                  key:
                                                    type: string
                                                  operator:
                                                    type: string
                                                  values:
                                                    items:
                                                      type: string
                                                    type: array
                                                required:
                                                - key
                                                - operator
                                                type: object
                                              type: array
                                            matchLabels:
                                              additionalProperties:
                                                type: string
                                              nullable: true
                                              type: object
                                          type: object
                                        storageClassName:
                                          type: string
                                        volumeAttributesClassName:
                                          type: string
                                        volumeMode:
                                          type: string
                                        volumeName:
                                          type: string
                                      type: object
                                  required:
                                  - spec
                                  type: object
                              type: object
                            fc:
                              properties:
                                fsType:
                                  type: string
                                lun:
                                  format: int32
                                  type: integer
                                readOnly:
                                  type: boolean
                                targetWWNs:
                                  items:
                                    type: string
                                  type: array
                                wwids:
                                  items:
                                    type: string
                                  type: array
                              type: object
                            flexVolume:
                              properties:
                                driver:
                                  type: string
                                fsType:
                                  type: string
                                options:
                                  additionalProperties:
                                    type: string
                                  nullable: true
                                  type: object
                                readOnly:
                                  type: boolean
                                secretRef:
                                  properties:
                                    name:
                                      type: string
                                  required:
                                  - name
                                  type: object
                              required:
                              - driver
                              type: object
                            flocker:
                              properties:
                                datasetName:
                                  type: string
                                datasetUUID:
                                  type: string
                              type: object
                            gcePersistentDisk:
                              properties:
                                fsType:
                                  type: string
                                partition:
                                  format: int32
                                  type: integer
                                pdName:
                                  type: string
                                readOnly:
                                  type: boolean
                              required:
                              - pdName
                              type: object
                            gitRepo:
                              properties:
                                directory:
                                  type: string
                                repository:
                                  type: string
                                revision:
                                  type: string
                              required:
                              - repository
                              type: object
                            glusterfs:
                              properties:
                                endpoints:
                                  type: string
                                path:
                                  type: string
                                readOnly:
                                  type: boolean
                              required:
                              - endpoints
                              - path
                              type: object
                            hostPath:
                              properties:
                                path:
                                  type: string
                                type:
                                  type: string
                              required:
                              - path
                              type: object
                            image:
                              properties:
                                pullPolicy:
                                  type: string
                                reference:
                                  type: string
                              type: object
                            iscsi:
                              properties:
                                chapAuthDiscovery:
                                  type: boolean
                                chapAuthSession:
                                  type: boolean
                                fsType:
                                  type: string
                                initiatorName:
                                  type: string
                                iqn:
                                  type: string
                                iscsiInterface:
                                  type: string
                                lun:
                                  format: int32
                                  type: integer
                                portals:
                                  items:
                                    type: string
                                  type: array
                                readOnly:
                                  type: boolean
                                secretRef:
                                  properties:
                                    name:
                                      type: string
                                  required:
                                  - name
                                  type: object
                                targetPortal:
                                  type: string
                              required:
                              - iqn
                              - lun
                              - targetPortal
                              type: object
                            name:
                              type: string
                            nfs:
                              properties:
                                path:
                                  type: string
                                readOnly:
                                  type: boolean
                                server:
                                  type: string
                              required:
                              - path
                              - server
                              type: object
                            persistentVolumeClaim:
                              properties:
                                claimName:
                                  type: string
                                readOnly:
                                  type: boolean
                              required:
                              - claimName
                              type: object
                            photonPersistentDisk:
                              properties:
                                fsType:
                                  type: string
                                pdID:
                                  type: string
                              required:
                              - pdID
                              type: object
                            portworxVolume:
                              properties:
                                fsType:
                                  type: string
                                readOnly:
                                  type: boolean
                                volumeID:
                                  type: string
                              required:
                              - volumeID
                              type: object
                            projected:
                              properties:
                                defaultMode:
                                  format: int32
                                  type: integer
                                sources:
                                  items:
                                    properties:
                                      clusterTrustBundle:
                                        properties:
                                          labelSelector:
                                            properties:
                                              matchExpressions:
                                                items:
                                                  properties:
                                                    key:
                                                      type: string
                                                    operator:
                                                      type: string
                                                    values:
                                                      items:
                                                        type: string
                                                      type: array
                                                  required:
                                                  - key
                                                  - operator
                                                  type: object
                                                type: array
                                              matchLabels:
                                                additionalProperties:
                                                  type: string
                                                nullable: true
                                                type: object
                                            type: object
                                          name:
                                            type: string
                                          optional:
                                            type: boolean
                                          path:
                                            type: string
                                          signerName:
                                            type: string
                                        required:
                                        - path
                                        type: object
                                      configMap:
                                        properties:
                                          items:
                                            items:
                                              properties:
                                                key:
                                                  type: string
                                                mode:
                                                  format: int32
                                                  type: integer
                                                path:
                                                  type: string
                                              required:
                                              - key
                                              - path
                                              type: object
                                            type: array
                                          name:
                                            type: string
                                          optional:
                                            type: boolean
                                        required:
                                        - name
                                        type: object
                                      downwardAPI:
                                        properties:
                                          items:
                                            items:
                                              properties:
                                                fieldRef:
                                                  properties:
                                                    apiVersion:
                                                      type: string
                                                    fieldPath:
                                                      type: string
                                                  required:
                                                  - fieldPath
                                                  type: object
                                                mode:
                                                  format: int32
                                                  type: integer
                                                path:
                                                  type: string
                                                resourceFieldRef:
                                                  properties:
                                                    containerName:
                                                      type: string
                                                    divisor:
                                                      x-kubernetes-int-or-string: true
                                                    resource:
                                                      type: string
                                                  required:
                                                  - resource
                                                  type: object
                                              required:
                                              - path
                                              type: object
                                            type: array
                                        type: object
                                      podCertificate:
                                        properties:
                                          certificateChainPath:
                                            type: string
                                          credentialBundlePath:
                                            type: string
                                          keyPath:
                                            type: string
                                          keyType:
                                            type: string
                                          maxExpirationSeconds:
                                            format: int32
                                            type: integer
                                          signerName:
                                            type: string
                                        required:
                                        - keyType
                                        - signerName
                                        type: object
                                      secret:
                                        properties:
                                          items:
                                            items:
                                              properties:
                                                key:
                                                  type: string
                                                mode:
                                                  format: int32
                                                  type: integer
                                                path:
                                                  type: string
                                              required:
                                              - key
                                              - path
                                              type: object
                                            type: array
                                          name:
                                            type: string
                                          optional:
                                            type: boolean
                                        required:
                                        - name
                                        type: object
                                      serviceAccountToken:
                                        properties:
                                          audience:
                                            type: string
                                          expirationSeconds:
                                            format: int64
                                            type: integer
                                          path:
                                            type: string
                                        required:
                                        - path
                                        type: object
                                    type: object
                                  type: array
                              type: object
                            quobyte:
                              properties:
                                group:
                                  type: string
                                readOnly:
                                  type: boolean
                                registry:
                                  type: string
                                tenant:
                                  type: string
                                user:
                                  type: string
                                volume:
                                  type: string
                              required:
                              - registry
                              - volume
                              type: object
                            rbd:
                              properties:
                                fsType:
                                  type: string
                                image:
                                  type: string
                                keyring:
                                  type: string
                                monitors:
                                  items:
                                    type: string
                                  type: array
                                pool:
                                  type: string
                                readOnly:
                                  type: boolean
                                secretRef:
                                  properties:
                                    name:
                                      type: string
                                  required:
                                  - name
                                  type: object
                                user:
                                  type: string
                              required:
                              - image
                              - monitors
                              type: object
                            scaleIO:
                              properties:
                                fsType:
                                  type: string
                                gateway:
                                  type: string
                                protectionDomain:
                                  type: string
                                readOnly:
                                  type: boolean
                                secretRef:
                                  properties:
                                    name:
                                      type: string
                                  required:
                                  - name
                                  type: object
                                sslEnabled:
                                  type: boolean
                                storageMode:
                                  type: string
                                storagePool:
                                  type: string
                                system:
                                  type: string
                                volumeName:
                                  type: string
                              required:
                              - gateway
                              - secretRef
                              - system
                              type: object
                            secret:
                              properties:
                                defaultMode:
                                  format: int32
                                  type: integer
                                items:
                                  items:
                                    properties:
                                      key:
                                        type: string
                                      mode:
                                        format: int32
                                        type: integer
                                      path:
                                        type: string
                                    required:
                                    - key
                                    - path
                                    type: object
                                  type: array
                                optional:
                                  type: boolean
                                secretName:
                                  type: string
                              type: object
                            storageos:
                              properties:
                                fsType:
                                  type: string
                                readOnly:
                                  type: boolean
                                secretRef:
                                  properties:
                                    name:
                                      type: string
                                  required:
                                  - name
                                  type: object
                                volumeName:
                                  type: string
                                volumeNamespace:
                                  type: string
                              type: object
                            vsphereVolume:
                              properties:
                                fsType:
                                  type: string
                                storagePolicyID:
                                  type: string
                                storagePolicyName:
                                  type: string
                                volumePath:
                                  type: string
                              required:
                              - volumePath
                              type: object
                          required:
                          - name
                          type: object
                        type: array
                        x-kubernetes-list-map-keys:
                        - name
                        x-kubernetes-list-type: map
                    type: object
                type: object
              racks:
                description: Up to 64 racks, each a StatefulSet. With none there is one, called default.
                items:
                  properties:
                    affinity:
                      description: Further affinity of this rack's pods.
                      properties:
                        nodeAffinity:
                          properties:
                            preferredDuringSchedulingIgnoredDuringExecution:
                              items:
                                properties:
                                  preference:
                                    properties:
                                      matchExpressions:
                                        items:
                                          properties:
                                            key:
                                              type: string
                                            operator:
                                              type: string
                                            values:
                                              items:
                                                type: string
                                              type: array
                                          required:
                                          - key
                                          - operator
                                          type: object
                                        type: array
                                      matchFields:
                                        items:
                                          properties:
                                            key:
                                              type: string
                                            operator:
                                              type: string
                                            values:
                                              items:
                                                type: string
                                              type: array
                                          required:
                                          - key
                                          - operator
                                          type: object
                                        type: array
                                    type: object
                                  weight:
                                    format: int32
                                    type: integer
                                required:
                                - preference
                                - weight
                                type: object
                              type: array
                            requiredDuringSchedulingIgnoredDuringExecution:
                              properties:
                                nodeSelectorTerms:
                                  items:
                                    properties:
                                      matchExpressions:
                                        items:
                                          properties:
                                            key:
                                              type: string
                                            operator:
                                              type: string
                                            values:
                                              items:
                                                type: string
                                              type: array
                                          required:
                                          - key
                                          - operator
                                          type: object
                                        type: array
                                      matchFields:
                                        items:
                                          properties:
                                            key:
                                              type: string
                                            operator:
                                              type: string
                                            values:
                                              items:
                                                type: string
                                              type: array
                                          required:
                                          - key
                                          - operator
                                          type: object
                                        type: array
                                    type: object
                                  type: array
                              required:
                              - nodeSelectorTerms
                              type: object
                          type: object
                        podAffinity:
                          properties:
                            preferredDuringSchedulingIgnoredDuringExecution:
                              items:
                                properties:
                                  podAffinityTerm:
                                    properties:
                                      labelSelector:
                                        properties:
                                          matchExpressions:
                                            items:
                                              properties:
                                                key:
                                                  type: string
                                                operator:
                                                  type: string
                                                values:
                                                  items:
                                                    type: string
                                                  type: array
                                              required:
                                              - key
                                              - operator
                                              type: object
                                            type: array
                                          matchLabels:
                                            additionalProperties:
                                              type: string
                                            nullable: true
                                            type: object
                                        type: object
                                      matchLabelKeys:
                                        items:
                                          type: string
                                        type: array
                                      mismatchLabelKeys:
                                        items:
                                          type: string
                                        type: array
                                      namespaceSelector:
                                        properties:
                                          matchExpressions:
                                            items:
                                              properties:
                                                key:
                                                  type: string
                                                operator:
                                                  type: string
                                                values:
                                                  items:
                                                    type: string
                                                  type: array
                                              required:
                                              - key
                                              - operator
                                              type: object
                                            type: array
                                          matchLabels:
                                            additionalProperties:
                                              type: string
                                            nullable: true
                                            type: object
                                        type: object
                                      namespaces:
                                        items:
                                          type: string
                                        type: array
                                      topologyKey:
                                        type: string
                                    required:
                                    - topologyKey
                                    type: object
                                  weight:
                                    format: int32
                                    type: integer
                                required:
                                - podAffinityTerm
                                - weight
                                type: object
                              type: array
                            requiredDuringSchedulingIgnoredDuringExecution:
                              items:
                                properties:
                                  labelSelector:
                                    properties:
                                      matchExpressions:
                                        items:
                                          properties:
                                            key:
                                              type: string
                                            operator:
                                              type: string
                                            values:
                                              items:
                                                type: string
                                              type: array
                                          required:
                                          - key
                                          - operator
                                          type: object
                                        type: array
                                      matchLabels:
                                        additionalProperties:
                                          type: string
                                        nullable: true
                                        type: object
                                    type: object
                                  matchLabelKeys:
                                    items:
                                      type: string
                                    type: array
                                  mismatchLabelKeys:
                                    items:
                                      type: string
                                    type: array
                                  namespaceSelector:
                                    properties:
                                      matchExpressions:
                                        items:
                                          properties:
                                            key:
                                              type: string
                                            operator:
                                              type: string
                                            values:
                                              items:
                                                type: string
                                              type: array
                                          required:
                                          - key
                                          - operator
                                          type: object
                                        type: array
                                      matchLabels:
                                        additionalProperties:
                                          type: string
                                        nullable: true
                                        type: object
                                    type: object
                                  namespaces:
                                    items:
                                      type: string
                                    type: array
                                  topologyKey:
                                    type: string
                                required:
                                - topologyKey
                                type: object
                              type: array
                          type: object
                        podAntiAffinity:
                          properties:
                            preferredDuringSchedulingIgnoredDuringExecution:
                              items:
                                properties:
                                  podAffinityTerm:
                                    properties:
                                      labelSelector:
                                        properties:
                                          matchExpressions:
                                            items:
                                              properties:
                                                key:
                                                  type: string
                                                operator:
                                                  type: string
                                                values:
                                                  items:
                                                    type: string
                                                  type: array
                                              required:
                                              - key
                                              - operator
                                              type: object
                                            type: array
                                          matchLabels:
                                            additionalProperties:
                                              type: string
                                            nullable: true
                                            type: object
                                        type: object
                                      matchLabelKeys:
                                        items:
                                          type: string
                                        type: array
                                      mismatchLabelKeys:
                                        items:
                                          type: string
                                        type: array
                                      namespaceSelector:
                                        properties:
                                          matchExpressions:
                                            items:
                                              properties:
                                                key:
                                                  type: string
                                                operator:
                                                  type: string
                                                values:
                                                  items:
                                                    type: string
                                                  type: array
                                              required:
                                              - key
                                              - operator
                                              type: object
                                            type: array
                                          matchLabels:
                                            additionalProperties:
                                              type: string
                                            nullable: true
                                            type: object
                                        type: object
                                      namespaces:
                                        items:
                                          type: string
                                        type: array
                                      topologyKey:
                                        type: string
                                    required:
                                    - topologyKey
                                    type: object
                                  weight:
                                    format: int32
                                    type: integer
                                required:
                                - podAffinityTerm
                                - weight
                                type: object
                              type: array
                            requiredDuringSchedulingIgnoredDuringExecution:
                              items:
                                properties:
                                  labelSelector:
                                    properties:
                                      matchExpressions:
                                        items:
                                          properties:
                                            key:
                                              type: string
                                            operator:
                                              type: string
                                            values:
                                              items:
                                                type: string
                                              type: array
                                          required:
                                          - key
                                          - operator
                                          type: object
                                        type: array
                                      matchLabels:
                                        additionalProperties:
                                          type: string
                                        nullable: true
                                        type: object
                                    type: object
                                  matchLabelKeys:
                                    items:
                                      type: string
                                    type: array
                                  mismatchLabelKeys:
                                    items:
                                      type: string
                                    type: array
                                  namespaceSelector:
                                    properties:
                                      matchExpressions:
                                        items:
                                          properties:
                                            key:
                                              type: string
                                            operator:
                                              type: string
                                            values:
                                              items:
                                                type: string
                                              type: array
                                          required:
                                          - key
                                          - operator
                                          type: object
                                        type: array
                                      matchLabels:
                                        additionalProperties:
                                          type: string
                                        nullable: true
                                        type: object
                                    type: object
                                  namespaces:
                                    items:
                                      type: string
                                    type: array
                                  topologyKey:
                                    type: string
                                required:
                                - topologyKey
                                type: object
                              type: array
                          type: object
                      type: object
                    name:
                      description: The rack's name in Cassandra.
                      maxLength: 63
                      minLength: 1
                      type: string
                    nodeAffinityLabels:
                      additionalProperties:
                        type: string
                      description: Labels that a Kubernetes node must have to run a pod of this rack.
                      nullable: true
                      type: object
                    zone:
                      description: "Deprecated: pins the rack by failure-domain.beta.kubernetes.io/zone. Use nodeAffinityLabels."
                      maxLength: 63
                      type: string
                  required:
                  - name
                  type: object
                maxItems: 64
                type: array
              readOnlyRootFilesystem:
                description: Mounts the root of the operator's containers read-only. By default on for the stock images of Cassandra 4.1 and later, HCD, and DSE 6.8 and 6.9.
                type: boolean
              rebuild:
                description: Copies data into a new datacenter before it is Ready. It acts once, and may stay in the manifest.
                properties:
                  keyspaces:
                    additionalProperties:
                      format: uint32
                      minimum: 0.0
                      type: integer
                    description: The keyspaces to copy, each with its number of replicas here. The system keyspaces are always copied.
                    nullable: true
                    type: object
                  maxConcurrentPods:
                    description: How many nodes stream at once. By default one.
                    format: uint32
                    minimum: 1.0
                    type: integer
                  sourceDatacenter:
                    description: The datacenter to stream from, by its name in Cassandra.
                    maxLength: 253
                    minLength: 1
                    type: string
                required:
                - sourceDatacenter
                type: object
              replaceNodes:
                description: "Deprecated: pods whose volumes you are about to remove. An empty volume starts as a replacement in any case."
                items:
                  type: string
                type: array
              resources:
                description: Requests and limits of the cassandra container.
                properties:
                  claims:
                    items:
                      properties:
                        name:
                          type: string
                        request:
                          type: string
                      required:
                      - name
                      type: object
                    type: array
                  limits:
                    additionalProperties:
                      x-kubernetes-int-or-string: true
                    nullable: true
                    type: object
                  requests:
                    additionalProperties:
                      x-kubernetes-int-or-string: true
                    nullable: true
                    type: object
                type: object
              rollingRestartRequested:
                description: "Deprecated: restarts every pod once. Remove it and set it again for another restart."
                type: boolean
              serverImage:
                description: The image of the cassandra container, in place of the operator's default.
                type: string
              serverType:
                description: "The product to run: cassandra, dse or hcd."
                enum:
                - cassandra
                - dse
                - hcd
                type: string
              serverVersion:
                description: The product's version, such as 5.0.4. It selects the default image and the config builder.
                maxLength: 63
                pattern: (\d+\.\d+\.\d+)
                type: string
              serviceAccount:
                description: "Deprecated: use serviceAccountName."
                type: string
              serviceAccountName:
                description: The ServiceAccount of the pods.
                type: string
              size:
                description: The number of nodes, from 1 to 1000, spread evenly over the racks.
                format: int32
                maximum: 1000.0
                minimum: 1.0
                type: integer
              stopped:
                description: Drains and removes every pod. The volumes stay.
                type: boolean
              storageConfig:
                description: The volumes of each node.
                properties:
                  additionalVolumes:
                    description: Further volumes, mounted in the cassandra and logger containers.
                    items:
                      properties:
                        mountPath:
                          description: Where it is mounted.
                          type: string
                        name:
                          description: The volume's name in the pod.
                          type: string
                        pvcSpec:
                          description: A claim for each node. Set this or volumeSource.
                          properties:
                            accessModes:
                              items:
                                type: string
                              type: array
                            dataSource:
                              properties:
                                apiGroup:
                                  type: string
                                kind:
                                  type: string
                                name:
                                  type: string
                              required:
                              - kind
                              - name
                              type: object
                            dataSourceRef:
                              properties:
                                apiGroup:
                                  type: string
                                kind:
                                  type: string
                                name:
                                  type: string
                                namespace:
                                  type: string
                              required:
                              - kind
                              - name
                              type: object
                            resources:
                              properties:
                                limits:
                                  additionalProperties:
                                    x-kubernetes-int-or-string: true
                                  nullable: true
                                  type: object
                                requests:
                                  additionalProperties:
                                    x-kubernetes-int-or-string: true
                                  nullable: true
                                  type: object
                              type: object
                            selector:
                              properties:
                                matchExpressions:
                                  items:
                                    properties:
                                      key:
                                        type: string
                                      operator:
                                        type: string
                                      values:
                                        items:
                                          type: string
                                        type: array
                                    required:
                                    - key
                                    - operator
                                    type: object
                                  type: array
                                matchLabels:
                                  additionalProperties:
                                    type: string
                                  nullable: true
                                  type: object
                              type: object
                            storageClassName:
                              type: string
                            volumeAttributesClassName:
                              type: string
                            volumeMode:
                              type: string
                            volumeName:
                              type: string
                          type: object
                        volumeSource:
                          description: Any source of a pod's volume, such as configMap. Set this or pvcSpec.
                          properties:
                            awsElasticBlockStore:
                              properties:
                                fsType:
                                  type: string
                                partition:
                                  format: int32
                                  type: integer
                                readOnly:
                                  type: boolean
                                volumeID:
                                  type: string
                              required:
                              - volumeID
                              type: object
                            azureDisk:
                              properties:
                                cachingMode:
                                  type: string
                                diskName:
                                  type: string
                                diskURI:
                                  type: string
                                fsType:
                                  type: string
                                kind:
                                  type: string
                                readOnly:
                                  type: boolean
                              required:
                              - diskName
                              - diskURI
                              type: object
                            azureFile:
                              properties:
                                readOnly:
                                  type: boolean
                                secretName:
                                  type: string
                                shareName:
                                  type: string
                              required:
                              - secretName
                              - shareName
                              type: object
                            cephfs:
                              properties:
                                monitors:
                                  items:
                                    type: string
                                  type: array
                                path:
                                  type: string
                                readOnly:
                                  type: boolean
                                secretFile:
                                  type: string
                                secretRef:
                                  properties:
                                    name:
                                      type: string
                                  required:
                                  - name
                                  type: object
                                user:
                                  type: string
                              required:
                              - monitors
                              type: object
                            cinder:
                              properties:
                                fsType:
                                  type: string
                                readOnly:
                                  type: boolean
                                secretRef:
                                  properties:
                                    name:
                                      type: string
                                  required:
                                  - name
                                  type: object
                                volumeID:
                                  type: string
                              required:
                              - volumeID
                              type: object
                            configMap:
                              properties:
                                defaultMode:
                                  format: int32
                                  type: integer
                                items:
                                  items:
                                    properties:
                                      key:
                                        type: string
                                      mode:
                                        format: int32
                                        type: integer
                                      path:
                                        type: string
                                    required:
                                    - key
                                    - path
                                    type: object
                                  type: array
                                name:
                                  type: string
                                optional:
                                  type: boolean
                              required:
                              - name
                              type: object
                            csi:
                              properties:
                                driver:
                                  type: string
                                fsType:
                                  type: string
                                nodePublishSecretRef:
                                  properties:
                                    name:
                                      type: string
                                  required:
                                  - name
                                  type: object
                                readOnly:
                                  type: boolean
                                volumeAttributes:
                                  additionalProperties:
                                    type: string
                                  nullable: true
                                  type: object
                              required:
                              - driver
                              type: object
                            downwardAPI:
                              properties:
                                defaultMode:
                                  format: int32
                                  type: integer
                                items:
                                  items:
                                    properties:
                                      fieldRef:
                                        properties:
                                          apiVersion:
                                            type: string
                                          fieldPath:
                                            type: string
                                        required:
                                        - fieldPath
                                        type: object
                                      mode:
                                        format: int32
                                        type: integer
                                      path:
                                        type: string
                                      resourceFieldRef:
                                        properties:
                                          containerName:
                                            type: string
                                          divisor:
                                            x-kubernetes-int-or-string: true
                                          resource:
                                            type: string
                                        required:
                                        - resource
                                        type: object
                                    required:
                                    - path
                                    type: object
                                  type: array
                              type: object
                            emptyDir:
                              properties:
                                medium:
                                  type: string
                                sizeLimit:
                                  x-kubernetes-int-or-string: true
                              type: object
                            ephemeral:
                              properties:
                                volumeClaimTemplate:
                                  properties:
                                    metadata:
                                      properties:
                                        annotations:
                                          additionalProperties:
                                            type: string
                                          nullable: true
                                          type: object
                                        creationTimestamp:
                                          format: date-time
                                          type: string
                                        deletionGracePeriodSeconds:
                                          format: int64
                                          type: integer
                                        deletionTimestamp:
                                          format: date-time
                                          type: string
                                        finalizers:
                                          items:
                                            type: string
                                          type: array
                                        generateName:
                                          type: string
                                        generation:
                                          format: int64
                                          type: integer
                                        labels:
                                          additionalProperties:
                                            type: string
                                          nullable: true
                                          type: object
                                        managedFields:
                                          items:
                                            properties:
                                              apiVersion:
                                                type: string
                                              fieldsType:
                                                type: string
                                              fieldsV1:
                                                type: object
                                              manager:
                                                type: string
                                              operation:
                                                type: string
                                              subresource:
                                                type: string
                                              time:
                                                format: date-time
                                                type: string
                                            type: object
                                          type: array
                                        name:
                                          type: string
                                        namespace:
                                          type: string
                                        ownerReferences:
                                          items:
                                            properties:
                                              apiVersion:
                                                type: string
                                              blockOwnerDeletion:
                                                type: boolean
                                              controller:
                                                type: boolean
                                              kind:
                                                type: string
                                              name:
                                                type: string
                                              uid:
                                                type: string
                                            required:
                                            - apiVersion
                                            - kind
                                            - name
                                            - uid
                                            type: object
                                          type: array
                                        resourceVersion:
                                          type: string
                                        selfLink:
                                          type: string
                                        uid:
                                          type: string
                                      type: object
                                    spec:
                                      properties:
                                        accessModes:
                                          items:
                                            type: string
                                          type: array
                                        dataSource:
                                          properties:
                                            apiGroup:
                                              type: string
                                            kind:
                                              type: string
                                            name:
                                              type: string
                                          required:
                                          - kind
                                          - name
                                          type: object
                                        dataSourceRef:
                                          properties:
                                            apiGroup:
                                              type: string
                                            kind:
                                              type: string
                                            name:
                                              type: string
                                            namespace:
                                              type: string
                                          required:
                                          - kind
                                          - name
                                          type: object
                                        resources:
                                          properties:
                                            limits:
                                              additionalProperties:
                                                x-kubernetes-int-or-string: true
                                              nullable: true
                                              type: object
                                            requests:
                                              additionalProperties:
                                                x-kubernetes-int-or-string: true
                                              nullable: true
                                              type: object
                                          type: object
                                        selector:
                                          properties:
                                            matchExpressions:
                                              items:
                                                properties:
                                                  key:
                                                    type: string
                                                  operator:
                                                    type: string
                                                  values:
                                                    items:
                                                      type: string
                                                    type: array
                                                required:
                                                - key
                                                - operator
                                                type: object
                                              type: array
                                            matchLabels:
                                              additionalProperties:
                                                type: string
                                              nullable: true
                                              type: object
                                          type: object
                                        storageClassName:
                                          type: string
                                        volumeAttributesClassName:
                                          type: string
                                        volumeMode:
                                          type: string
                                        volumeName:
                                          type: string
                                      type: object
                                  required:
                                  - spec
                                  type: object
                              type: object
                            fc:
                              properties:
                                fsType:
                                  type: string
                                lun:
                                  format: int32
                                  type: integer
                                readOnly:
                                  type: boolean
                                targetWWNs:
                                  items:
                                    type: string
                                  type: array
                                wwids:
                                  items:
                                    type: string
                                  type: array
                              type: object
                            flexVolume:
                              properties:
                                driver:
                                  type: string
                                fsType:
                                  type: string
                                options:
                                  additionalProperties:
                                    type: string
                                  nullable: true
                                  type: object
                                readOnly:
                                  type: boolean
                                secretRef:
                                  properties:
                                    name:
                                      type: string
                                  required:
                                  - name
                                  type: object
                              required:
                              - driver
                              type: object
                            flocker:
                              properties:
                                datasetName:
                                  type: string
                                datasetUUID:
                                  type: string
                              type: object
                            gcePersistentDisk:
                              properties:
                                fsType:
                                  type: string
                                partition:
                                  format: int32
                                  type: integer
                                pdName:
                                  type: string
                                readOnly:
                                  type: boolean
                              required:
                              - pdName
                              type: object
                            gitRepo:
                              properties:
                                directory:
                                  type: string
                                repository:
                                  type: string
                                revision:
                                  type: string
                              required:
                              - repository
                              type: object
                            glusterfs:
                              properties:
                                endpoints:
                                  type: string
                                path:
                                  type: string
                                readOnly:
                                  type: boolean
                              required:
                              - endpoints
                              - path
                              type: object
                            hostPath:
                              properties:
                                path:
                                  type: string
                                type:
                                  type: string
                              required:
                              - path
                              type: object
                            image:
                              properties:
                                pullPolicy:
                                  type: string
                                reference:
                                  type: string
                              type: object
                            iscsi:
                              properties:
                                chapAuthDiscovery:
                                  type: boolean
                                chapAuthSession:
                                  type: boolean
                                fsType:
                                  type: string
                                initiatorName:
                                  type: string
                                iqn:
                                  type: string
                                iscsiInterface:
                                  type: string
                                lun:
                                  format: int32
                                  type: integer
                                portals:
                                  items:
                                    type: string
                                  type: array
                                readOnly:
                                  type: boolean
                                secretRef:
                                  properties:
                                    name:
                                      type: string
                                  required:
                                  - name
                                  type: object
                                targetPortal:
                                  type: string
                              required:
                              - iqn
                              - lun
                              - targetPortal
                              type: object
                            nfs:
                              properties:
                                path:
                                  type: string
                                readOnly:
                                  type: boolean
                                server:
                                  type: string
                              required:
                              - path
                              - server
                              type: object
                            persistentVolumeClaim:
                              properties:
                                claimName:
                                  type: string
                                readOnly:
                                  type: boolean
                              required:
                              - claimName
                              type: object
                            photonPersistentDisk:
                              properties:
                                fsType:
                                  type: string
                                pdID:
                                  type: string
                              required:
                              - pdID
                              type: object
                            portworxVolume:
                              properties:
                                fsType:
                                  type: string
                                readOnly:
                                  type: boolean
                                volumeID:
                                  type: string
                              required:
                              - volumeID
                              type: object
                            projected:
                              properties:
                                defaultMode:
                                  format: int32
                                  type: integer
                                sources:
                                  items:
                                    properties:
                                      clusterTrustBundle:
                                        properties:
                                          labelSelector:
                                            properties:
                                              matchExpressions:
                                                items:
                                                  properties:
                                                    key:
                                                      type: string
                                                    operator:
                                                      type: string
                                                    values:
                                                      items:
                                                        type: string
                                                      type: array
                                                  required:
                                                  - key
                                                  - operator
                                                  type: object
                                                type: array
                                              matchLabels:
                                                additionalProperties:
                                                  type: string
                                                nullable: true
                                                type: object
                                            type: object
                                          name:
                                            type: string
                                          optional:
                                            type: boolean
                                          path:
                                            type: string
                                          signerName:
                                            type: string
                                        required:
                                        - path
                                        type: object
                                      configMap:
                                        properties:
                                          items:
                                            items:
                                              properties:
                                                key:
                                                  type: string
                                                mode:
                                                  format: int32
                                                  type: integer
                                                path:
                                                  type: string
                                              required:
                                              - key
                                              - path
                                              type: object
                                            type: array
                                          name:
                                            type: string
                                          optional:
                                            type: boolean
                                        required:
                                        - name
                                        type: object
                                      downwardAPI:
                                        properties:
                                          items:
                                            items:
                                              properties:
                                                fieldRef:
                                                  properties:
                                                    apiVersion:
                                                      type: string
                                                    fieldPath:
                                                      type: string
                                                  required:
                                                  - fieldPath
                                                  type: object
                                                mode:
                                                  format: int32
                                                  type: integer
                                                path:
                                                  type: string
                                                resourceFieldRef:
                                                  properties:
                                                    containerName:
                                                      type: string
                                                    divisor:
                                                      x-kubernetes-int-or-string: true
                                                    resource:
                                                      type: string
                                                  required:
                                                  - resource
                                                  type: object
                                              required:
                                              - path
                                              type: object
                                            type: array
                                        type: object
                                      podCertificate:
                                        properties:
                                          certificateChainPath:
                                            type: string
                                          credentialBundlePath:
                                            type: string
                                          keyPath:
                                            type: string
                                          keyType:
                                            type: string
                                          maxExpirationSeconds:
                                            format: int32
                                            type: integer
                                          signerName:
                                            type: string
                                        required:
                                        - keyType
                                        - signerName
                                        type: object
                                      secret:
                                        properties:
                                          items:
                                            items:
                                              properties:
                                                key:
                                                  type: string
                                                mode:
                                                  format: int32
                                                  type: integer
                                                path:
                                                  type: string
                                              required:
                                              - key
                                              - path
                                              type: object
                                            type: array
                                          name:
                                            type: string
                                          optional:
                                            type: boolean
                                        required:
                                        - name
                                        type: object
                                      serviceAccountToken:
                                        properties:
                                          audience:
                                            type: string
                                          expirationSeconds:
                                            format: int64
                                            type: integer
                                          path:
                                            type: string
                                        required:
                                        - path
                                        type: object
                                    type: object
                                  type: array
                              type: object
                            quobyte:
                              properties:
                                group:
                                  type: string
                                readOnly:
                                  type: boolean
                                registry:
                                  type: string
                                tenant:
                                  type: string
                                user:
                                  type: string
                                volume:
                                  type: string
                              required:
                              - registry
                              - volume
                              type: object
                            rbd:
                              properties:
                                fsType:
                                  type: string
                                image:
                                  type: string
                                keyring:
                                  type: string
                                monitors:
                                  items:
                                    type: string
                                  type: array
                                pool:
                                  type: string
                                readOnly:
                                  type: boolean
                                secretRef:
                                  properties:
                                    name:
                                      type: string
                                  required:
                                  - name
                                  type: object
                                user:
                                  type: string
                              required:
                              - image
                              - monitors
                              type: object
                            scaleIO:
                              properties:
                                fsType:
                                  type: string
                                gateway:
                                  type: string
                                protectionDomain:
                                  type: string
                                readOnly:
                                  type: boolean
                                secretRef:
                                  properties:
                                    name:
                                      type: string
                                  required:
                                  - name
                                  type: object
                                sslEnabled:
                                  type: boolean
                                storageMode:
                                  type: string
                                storagePool:
                                  type: string
                                system:
                                  type: string
                                volumeName:
                                  type: string
                              required:
                              - gateway
                              - secretRef
                              - system
                              type: object
                            secret:
                              properties:
                                defaultMode:
                                  format: int32
                                  type: integer
                                items:
                                  items:
                                    properties:
                                      key:
                                        type: string
                                      mode:
                                        format: int32
                                        type: integer
                                      path:
                                        type: string
                                    required:
                                    - key
                                    - path
                                    type: object
                                  type: array
                                optional:
                                  type: boolean
                                secretName:
                                  type: string
                              type: object
                            storageos:
                              properties:
                                fsType:
                                  type: string
                                readOnly:
                                  type: boolean
                                secretRef:
                                  properties:
                                    name:
                                      type: string
                                  required:
                                  - name
                                  type: object
                                volumeName:
                                  type: string
                                volumeNamespace:
                                  type: string
                              type: object
                            vsphereVolume:
                              properties:
                                fsType:
                                  type: string
                                storagePolicyID:
                                  type: string
                                storagePolicyName:
                                  type: string
                                volumePath:
                                  type: string
                              required:
                              - volumePath
                              type: object
                          type: object
                      required:
                      - mountPath
                      - name
                      type: object
                      x-kubernetes-validations:
                      - message: set either pvcSpec or volumeSource
                        rule: has(self.pvcSpec) != has(self.volumeSource)
                    maxItems: 64
                    type: array
                  cassandraDataVolumeClaimSpec:
                    description: The claim that holds each node's data, mounted at /var/lib/cassandra.
                    properties:
                      accessModes:
                        items:
                          type: string
                        type: array
                      dataSource:
                        properties:
                          apiGroup:
                            type: string
                          kind:
                            type: string
                          name:
                            type: string
                        required:
                        - kind
                        - name
                        type: object
                      dataSourceRef:
                        properties:
                          apiGroup:
                            type: string
                          kind:
                            type: string
                          name:
                            type: string
                          namespace:
                            type: string
                        required:
                        - kind
                        - name
                        type: object
                      resources:
                        properties:
                          limits:
                            additionalProperties:
                              x-kubernetes-int-or-string: true
                            nullable: true
                            type: object
                          requests:
                            additionalProperties:
                              x-kubernetes-int-or-string: true
                            nullable: true
                            type: object
                        type: object
                      selector:
                        properties:
                          matchExpressions:
                            items:
                              properties:
                                key:
                                  type: string
                                operator:
                                  type: string
                                values:
                                  items:
                                    type: string
                                  type: array
                              required:
                              - key
                              - operator
                              type: object
                            type: array
                          matchLabels:
                            additionalProperties:
                              type: string
                            nullable: true
                            type: object
                        type: object
                      storageClassName:
                        type: string
                      volumeAttributesClassName:
                        type: string
                      volumeMode:
                        type: string
                      volumeName:
                        type: string
                    type: object
                type: object
              superuserSecretName:
                description: A Secret with the superuser's `username` and `password`. By default one is generated.
                type: string
              systemLoggerImage:
                description: The image of the sidecar that prints system.log.
                type: string
              systemLoggerResources:
                description: Requests and limits of the server-system-logger container.
                properties:
                  claims:
                    items:
                      properties:
                        name:
                          type: string
                        request:
                          type: string
                      required:
                      - name
                      type: object
                    type: array
                  limits:
                    additionalProperties:
                      x-kubernetes-int-or-string: true
                    nullable: true
                    type: object
                  requests:
                    additionalProperties:
                      x-kubernetes-int-or-string: true
                    nullable: true
                    type: object
                type: object
              tls:
                description: Encryption, with certificates that the operator issues and renews. A change restarts the pods up to three times.
                properties:
                  authoritySecret:
                    description: A Secret with the `tls.crt` and `tls.key` of the authority to issue from, such as a copy of the one that the operator keeps for this cluster in another namespace.
                    type: string
                  certificateSecret:
                    description: A Secret with the nodes' `tls.crt`, `tls.key` and `ca.crt`, as cert-manager writes it. The operator then issues nothing.
                    type: string
                  clients:
                    description: TLS for CQL. With Optional, the nodes accept plain connections too. By default "Off".
                    enum:
                    - "Off"
                    - Optional
                    - Required
                    type: string
                  internode:
                    description: Mutual TLS between the nodes. By default "Off", which YAML needs in quotes.
                    enum:
                    - "Off"
                    - Required
                    type: string
                  managementApi:
                    description: Mutual TLS for the management API, whose pods restart at each renewal. By default "Off".
                    enum:
                    - "Off"
                    - Required
                    type: string
                  trustPeriod:
                    description: How long applications have to load a new authority before the nodes use it, such as 30m. By default 168h.
                    type: string
                type: object
              tolerations:
                description: Tolerations of the pods, in addition to those of the pod template.
                items:
                  properties:
                    effect:
                      type: string
                    key:
                      type: string
                    operator:
                      type: string
                    tolerationSeconds:
                      format: int64
                      type: integer
                    value:
                      type: string
                  type: object
                type: array
              users:
                description: Further roles to create. Removing an entry does not drop its role.
                items:
                  properties:
                    secretName:
                      description: A Secret with the role's `username` and `password`.
                      type: string
                    superuser:
                      description: Whether the role is a superuser.
                      type: boolean
                  required:
                  - secretName
                  - superuser
                  type: object
                type: array
            required:
            - clusterName
            - serverType
            - serverVersion
            - size
            - storageConfig
            type: object
            x-kubernetes-preserve-unknown-fields: true
            x-kubernetes-validations:
            - fieldPath: .storageConfig.cassandraDataVolumeClaimSpec
              message: the nodes need storage; set accessModes and resources.requests.storage here
              rule: has(self.storageConfig.cassandraDataVolumeClaimSpec)
            - fieldPath: .size
              message: every rack needs a node; raise size or list fewer racks
              rule: "!has(self.racks) || self.size >= size(self.racks)"
            - fieldPath: .racks
              message: two racks have the same name; give each its own
              rule: "!has(self.racks) || self.racks.all(a, self.racks.exists_one(b, a.name == b.name))"
            - fieldPath: .dseWorkloads
              message: DSE workloads need serverType dse; remove them
              rule: self.serverType != 'cassandra' || !(self.?dseWorkloads.?analyticsEnabled.orValue(false) || self.?dseWorkloads.?graphEnabled.orValue(false) || self.?dseWorkloads.?searchEnabled.orValue(false))
            - fieldPath: .managementApiAuth
              message: set insecure or manual, not both
              rule: "!has(self.managementApiAuth) || !has(self.managementApiAuth.insecure) || !has(self.managementApiAuth.manual)"
            - fieldPath: .tls
              message: set authoritySecret or certificateSecret, not both
              rule: "!has(self.tls) || !has(self.tls.authoritySecret) || !has(self.tls.certificateSecret)"
            - fieldPath: .resources
              message: allowMultipleNodesPerWorker needs cpu and memory in both requests and limits; set all four
              rule: "!self.?allowMultipleNodesPerWorker.orValue(false) || (has(self.resources) && has(self.resources.requests) && ['cpu', 'memory'].all(r, r in self.resources.requests) && has(self.resources.limits) && ['cpu', 'memory'].all(r, r in self.resources.limits))"
          status:
            description: What the operator last observed.
            properties:
              admitted:
                additionalProperties:
                  type: string
                description: For each generated object that an admission webhook has changed, a digest of what was sent and what was stored.
                nullable: true
                type: object
              cassandraOperatorProgress:
                description: Ready when nothing is left to do, otherwise Updating.
                type: string
              certificates:
                description: For each Secret with certificates that the datacenter uses, the first expiry.
                items:
                  properties:
                    key:
                      description: The key under which its first certificate to expire is.
                      type: string
                    notAfter:
                      description: When the Secret's first certificate expires.
                      format: date-time
                      type: string
                    secret:
                      description: A Secret that the datacenter uses.
                      type: string
                  required:
                  - key
                  - notAfter
                  - secret
                  type: object
                type: array
              conditions:
                description: The datacenter's conditions. The message of Ready says what is waited for or refused.
                items:
                  properties:
                    lastTransitionTime:
                      description: When the status last changed.
                      format: date-time
                      type: string
                    message:
                      description: The cause and the remedy, for people.
                      type: string
                    observedGeneration:
                      description: The generation of the spec that this condition describes.
                      format: int64
                      type: integer
                    reason:
                      description: The cause, as one word.
                      type: string
                    status:
                      description: True or False.
                      type: string
                    type:
                      description: The condition's name.
                      type: string
                  required:
                  - status
                  - type
                  type: object
                type: array
                x-kubernetes-list-map-keys:
                - type
                x-kubernetes-list-type: map
              datacenterName:
                description: The part of generated names that stands for the datacenter. It never changes once set.
                type: string
              failedStarts:
                description: Pods in which Cassandra has failed since it was last up.
                items:
                  type: string
                type: array
              finishedRestores:
                additionalProperties:
                  format: uint32
                  minimum: 0.0
                  type: integer
                description: The keys of finished restores that were asked for in the spec, and how often each has been removed from it.
                nullable: true
                type: object
              lastBackupTime:
                description: When the last backup that succeeded began.
                format: date-time
                type: string
              lastRepairTime:
                description: When the last repair began that covered every keyspace and every node, and succeeded.
                format: date-time
                type: string
              lastRollingRestart:
                description: When rollingRestartRequested was last accepted.
                format: date-time
                type: string
              lastServerNodeStarted:
                description: When Cassandra was last launched in a pod.
                format: date-time
                type: string
              lastVerifiedBackupTime:
                description: When the newest backup began that has passed a verification.
                format: date-time
                type: string
              loadedSeeds:
                description: A digest of the seeds' addresses when the nodes last reloaded them.
                type: string
              managementClientSecret:
                description: The client Secret for pods that serve the management API over TLS, kept until the last of them is gone.
                type: string
              metadataVersion:
                description: The version of the labels on generated objects.
                format: int64
                type: integer
              nodeReplacements:
                description: Pods whose nodes are being replaced.
                items:
                  type: string
                type: array
              nodeStatuses:
                additionalProperties:
                  properties:
                    claimUID:
                      description: The claim that holds the node's data. A new claim of the same name is not that node. Empty once the data is lost.
                      type: string
                    hostID:
                      description: The node's identity in the ring.
                      type: string
                    ip:
                      description: "Where the node last ran: its pod's address, or with a node port, that of its Kubernetes node."
                      type: string
                    rack:
                      description: The node's rack.
                      maxLength: 63
                      type: string
                  type: object
                description: The ring's members, by pod name.
                maxProperties: 2000
                nullable: true
                type: object
              nodesToRebuild:
                description: The nodes that have yet to get the data that spec.rebuild asks for.
                format: uint32
                minimum: 0.0
                type: integer
              observedGeneration:
                description: The generation of the spec that this status describes.
                format: int64
                type: integer
              operatorSettings:
                description: Those of the operator's settings that are not the default, so that the plan command can use them too.
                nullable: true
                type: object
                x-kubernetes-preserve-unknown-fields: true
              otherDatacenters:
                additionalProperties:
                  properties:
                    nodes:
                      description: Its nodes. 0 from when the last has left until the system keyspaces no longer name it.
                      format: uint32
                      minimum: 0.0
                      type: integer
                    readyNodes:
                      description: Those that this datacenter's nodes see up.
                      format: uint32
                      minimum: 0.0
                      type: integer
                  type: object
                description: The cluster's other datacenters by their names in Cassandra, as gossip last had them.
                nullable: true
                type: object
              quietPeriod:
                description: Written by cass-operator; not used.
                format: date-time
                type: string
              readyNodes:
                description: The number of nodes that are up.
                format: int32
                type: integer
              resourcePolicy:
                description: "What deleting this object would do now: none (the volumes stay), keep (everything stays) or delete."
                type: string
              restartRequest:
                description: Identifies the last rollingRestartRequested. Pods that do not carry it are restarted.
                type: string
              roleRevisions:
                additionalProperties:
                  type: string
                description: For each role's Secret, the revision that Cassandra has.
                nullable: true
                type: object
              servedRequests:
                description: One-shot requests that are still in the manifest and have been served. Removing one there arms it again.
                items:
                  type: string
                type: array
              startFailures:
                additionalProperties:
                  properties:
                    count:
                      description: Failures in a row on that pod spec. The wait before the next attempt doubles with each.
                      format: uint32
                      minimum: 0.0
                      type: integer
                    lastTime:
                      description: When the last was noticed.
                      format: date-time
                      type: string
                    podUID:
                      description: The pod in which it happened.
                      type: string
                    revision:
                      description: A digest of the pod spec on which it failed.
                      type: string
                  required:
                  - count
                  - lastTime
                  - podUID
                  type: object
                description: For each pod in failedStarts, how often and when it failed.
                nullable: true
                type: object
              streaming:
                description: The data that is on its way to a node that joins, or from one that leaves.
                properties:
                  bytesLeft:
                    description: What the open streams have yet to carry.
                    format: uint64
                    minimum: 0.0
                    type: integer
                  observedTime:
                    description: When these figures were read.
                    format: date-time
                    type: string
                  pod:
                    description: The pod of the node that joins or leaves.
                    type: string
                  streams:
                    description: The number of open streams, one for each peer.
                    format: uint32
                    minimum: 0.0
                    type: integer
                required:
                - bytesLeft
                - observedTime
                - pod
                - streams
                type: object
              superUserUpserted:
                description: "Deprecated: the same as usersUpserted."
                format: date-time
                type: string
              systemReplicas:
                description: This datacenter's replicas of the system keyspaces, if the operator set them. It follows the size.
                format: uint32
                minimum: 0.0
                type: integer
              tls:
                description: How far encryption has come. The cluster's other datacenters read this.
                properties:
                  confirmedStores:
                    description: A digest of the certificates that every node was last seen to have.
                    type: string
                  previousInternode:
                    description: The internode stage that some pods have yet to leave.
                    enum:
                    - "Off"
                    - Accepting
                    - Dialing
                    - Required
                    type: string
                  stages:
                    description: What the pods have, or are being restarted to have.
                    properties:
                      clients:
                        description: Off, Optional or Required.
                        enum:
                        - "Off"
                        - Optional
                        - Required
                        type: string
                      internode:
                        description: Off, Accepting, Dialing or Required.
                        enum:
                        - "Off"
                        - Accepting
                        - Dialing
                        - Required
                        type: string
                      managementApi:
                        description: Off or Required.
                        enum:
                        - "Off"
                        - Required
                        type: string
                    type: object
                  trustedAuthorities:
                    description: Digests of the public keys of the authorities that every node trusts.
                    items:
                      type: string
                    type: array
                  usedAuthorities:
                    description: Digests of the public keys of the authorities whose certificate some node may present.
                    items:
                      type: string
                    type: array
                  wantedInternode:
                    description: The internode stage that the spec leads to.
                    enum:
                    - "Off"
                    - Accepting
                    - Dialing
                    - Required
                    type: string
                type: object
              trackedTasks:
                description: Written by cass-operator; not used.
                items:
                  properties:
                    name:
                      description: The task's name.
                      type: string
                    namespace:
                      description: The task's namespace.
                      type: string
                  type: object
                type: array
              upgradeStage:
                description: "How far an upgrade to Cassandra 5.0 has come: Preparing, Reversible, Irreversible, Upgrading, Native, Rewriting or Finalized."
                type: string
              usersUpserted:
                description: When a role was last created or changed.
                format: date-time
                type: string
              version:
                description: The versions that the nodes have, separated by commas while they differ.
                type: string
              waiting:
                description: Since when nothing has moved, while something is waited for.
                properties:
                  digest:
                    description: A digest of what is waited for, and of how far it has come.
                    type: string
                  since:
                    description: When the digest last changed.
                    format: date-time
                    type: string
                required:
                - digest
                - since
                type: object
              warnings:
                description: Parts of the manifest that are accepted and have no effect.
                items:
                  type: string
                type: array
            type: object
        required:
        - spec
        title: CassandraDatacenter
        type: object
        x-kubernetes-validations:
        - fieldPath: .spec.clusterName
          message: this cannot change; restore it, or create another datacenter
          rule: "(has(oldSelf.status) && has(oldSelf.status.observedGeneration) && !has(oldSelf.status.datacenterName)) || (has(self.spec.clusterName) ? (has(oldSelf.spec.clusterName) ? self.spec.clusterName == oldSelf.spec.clusterName : self.spec.clusterName == '') : !has(oldSelf.spec.clusterName) || oldSelf.spec.clusterName == '')"
        - fieldPath: .spec.datacenterName
          message: this cannot change; restore it, or create another datacenter
          rule: "(has(oldSelf.status) && has(oldSelf.status.observedGeneration) && !has(oldSelf.status.datacenterName)) || (has(self.spec.datacenterName) ? (has(oldSelf.spec.datacenterName) ? self.spec.datacenterName == oldSelf.spec.datacenterName : self.spec.datacenterName == '') : !has(oldSelf.spec.datacenterName) || oldSelf.spec.datacenterName == '')"
        - fieldPath: .spec.allowMultipleNodesPerWorker
          message: this cannot change; restore it, or create another datacenter
          rule: "(has(oldSelf.status) && has(oldSelf.status.observedGeneration) && !has(oldSelf.status.datacenterName)) || (has(self.spec.allowMultipleNodesPerWorker) ? (has(oldSelf.spec.allowMultipleNodesPerWorker) ? self.spec.allowMultipleNodesPerWorker == oldSelf.spec.allowMultipleNodesPerWorker : self.spec.allowMultipleNodesPerWorker == false) : !has(oldSelf.spec.allowMultipleNodesPerWorker) || oldSelf.spec.allowMultipleNodesPerWorker == false)"
        - fieldPath: .spec.racks
          message: a rack that has nodes cannot be renamed; add the new rack in one edit, and remove the old in the next
          rule: "(has(self.spec.racks) && size(self.spec.racks) > 0 && has(oldSelf.spec.racks) && self.spec.racks.all(r, oldSelf.spec.racks.exists(old, old.name == r.name))) || !has(oldSelf.status) || !has(oldSelf.status.nodeStatuses) || (has(oldSelf.spec.racks) && size(oldSelf.spec.racks) > 0 ? oldSelf.spec.racks.all(old, ((has(self.spec.racks) && size(self.spec.racks) > 0 ? self.spec.racks.exists(r, r.name == old.name) : old.name == 'default') || oldSelf.status.nodeStatuses.all(pod, !has(oldSelf.status.nodeStatuses[pod].rack) || oldSelf.status.nodeStatuses[pod].rack != old.name))) : ((has(self.spec.racks) && size(self.spec.racks) > 0 ? self.spec.racks.exists(r, r.name == 'default') : 'default' == 'default') || oldSelf.status.nodeStatuses.all(pod, !has(oldSelf.status.nodeStatuses[pod].rack) || oldSelf.status.nodeStatuses[pod].rack != 'default')))"
        - fieldPath: .spec.racks
          message: racks cannot be reordered; keep their order and add new ones at the end
          rule: (has(oldSelf.status) && has(oldSelf.status.observedGeneration) && !has(oldSelf.status.datacenterName)) || (!has(self.spec.racks) || !has(oldSelf.spec.racks) || self.spec.racks.all(i, r, oldSelf.spec.racks.all(j, old, r.name != old.name || i == j || size(self.spec.racks) < size(oldSelf.spec.racks))))
        - fieldPath: .spec.racks
          message: a rack's zone can only be removed; use nodeAffinityLabels
          rule: (has(oldSelf.status) && has(oldSelf.status.observedGeneration) && !has(oldSelf.status.datacenterName)) || (!has(self.spec.racks) || !has(oldSelf.spec.racks) || self.spec.racks.all(r, !has(r.zone) || r.zone == '' || oldSelf.spec.racks.all(old, old.name != r.name || (has(old.zone) && old.zone == r.zone))))
        - fieldPath: .spec.size
          message: each new rack needs as many nodes as the smallest existing rack; raise size with it
          rule: "(has(oldSelf.status) && has(oldSelf.status.observedGeneration) && !has(oldSelf.status.datacenterName)) || (!has(self.spec.racks) || size(self.spec.racks) <= (has(oldSelf.spec.racks) && size(oldSelf.spec.racks) > 0 ? size(oldSelf.spec.racks) : 1) || self.spec.size - oldSelf.spec.size >= (size(self.spec.racks) - (has(oldSelf.spec.racks) && size(oldSelf.spec.racks) > 0 ? size(oldSelf.spec.racks) : 1)) * (oldSelf.spec.size / (has(oldSelf.spec.racks) && size(oldSelf.spec.racks) > 0 ? size(oldSelf.spec.racks) : 1)))"
    served: true
    storage: true
    subresources:
      status: {}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: cassandrakeyspaces.cassandra.datastax.com
spec:
  group: cassandra.datastax.com
  names:
    kind: CassandraKeyspace
    plural: cassandrakeyspaces
    shortNames:
    - cassks
    singular: cassandrakeyspace
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.cluster.name
      name: Cluster
      type: string
    - jsonPath: .status.origin
      name: Origin
      type: string
    - jsonPath: .status.conditions[0].reason
      name: Status
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    - jsonPath: .status.conditions[0].message
      name: Message
      priority: 1
      type: string
    name: v1beta1
    schema:
      openAPIV3Schema:
        description: A keyspace in a Cassandra cluster, which the operator need not run.
        properties:
          spec:
            description: The keyspace, as far as this resource is to decide it.
            properties:
              datacenter:
                description: A CassandraDatacenter of the cluster. Set this or external.
                properties:
                  name:
                    description: Its name.
                    type: string
                  namespace:
                    description: By default this namespace. A datacenter in another has to list this one in its allowedNamespaces.
                    type: string
                  tls:
                    description: For a datacenter with client encryption and a keystore of your own.
                    properties:
                      secret:
                        description: A Secret in this namespace with ca.crt and, if the nodes ask for a client certificate, tls.crt and tls.key.
                        type: string
                      serverName:
                        description: The name that a node's certificate has to have, if not that of the contact point.
                        type: string
                      verifyHostname:
                        description: Whether a node's certificate has to name it. By default it does in an external cluster, and else not.
                        type: boolean
                    required:
                    - secret
                    type: object
                required:
                - name
                type: object
              durableWrites:
                description: Whether writes go through the commit log. By default an adopted keyspace stays as it is, and in a new one they do.
                type: boolean
              external:
                description: A cluster that is reached by its addresses. Set this or datacenter.
                properties:
                  contactPoints:
                    description: Each a host, or a host and a port other than 9042. They are tried in order.
                    items:
                      type: string
                    maxItems: 16
                    minItems: 1
                    type: array
                  credentialsSecret:
                    description: A Secret in this namespace with the username and password of a role that may make the changes.
                    type: string
                  tls:
                    description: Turns on TLS.
                    properties:
                      secret:
                        description: A Secret in this namespace with ca.crt and, if the nodes ask for a client certificate, tls.crt and tls.key.
                        type: string
                      serverName:
                        description: The name that a node's certificate has to have, if not that of the contact point.
                        type: string
                      verifyHostname:
                        description: Whether a node's certificate has to name it. By default it does in an external cluster, and else not.
                        type: boolean
                    required:
                    - secret
                    type: object
                required:
                - contactPoints
                type: object
              name:
                description: Its name in Cassandra, where case counts; by default, that of this resource. It cannot change.
                maxLength: 256
                minLength: 1
                type: string
              replication:
                additionalProperties:
                  format: int64
                  type: integer
                description: The number of replicas, by the name that a datacenter has in Cassandra.
                nullable: true
                type: object
            type: object
            x-kubernetes-validations:
            - message: set either datacenter or external
              rule: has(self.datacenter) != has(self.external)
            - fieldPath: .name
              message: this cannot change; create another object
              rule: "has(self.name) ? has(oldSelf.name) && self.name == oldSelf.name : !has(oldSelf.name)"
          status:
            description: What the operator last observed.
            properties:
              addedByHand:
                description: The other datacenters that have replicas.
                items:
                  type: string
                type: array
              cluster:
                description: The cluster that the rest of this status is about.
                properties:
                  hostIDs:
                    description: A few of its members, by which it is known under any address.
                    items:
                      type: string
                    type: array
                  name:
                    description: Its name.
                    type: string
                type: object
              conditions:
                description: Ready. Its message says what is waited for or refused.
                items:
                  properties:
                    lastTransitionTime:
                      description: When the status last changed.
                      format: date-time
                      type: string
                    message:
                      description: The cause and the remedy, for people.
                      type: string
                    observedGeneration:
                      description: The generation of the spec that this condition describes.
                      format: int64
                      type: integer
                    reason:
                      description: The cause, as one word.
                      type: string
                    status:
                      description: True or False.
                      type: string
                    type:
                      description: The condition's name.
                      type: string
                  required:
                  - status
                  - type
                  type: object
                type: array
                x-kubernetes-list-map-keys:
                - type
                x-kubernetes-list-type: map
              declared:
                description: What this resource has asked for, and so takes away when it no longer does.
                properties:
                  datacenters:
                    description: The datacenters whose replicas it has set.
                    items:
                      type: string
                    type: array
                  skipsCommitLog:
                    description: Whether it has turned durable writes off.
                    type: boolean
                type: object
              live:
                description: The keyspace as it is. Absent if it does not exist.
                properties:
                  durableWrites:
                    description: Whether writes go through the commit log.
                    type: boolean
                  replication:
                    additionalProperties:
                      type: string
                    description: The strategy's options, which are usually the replicas by datacenter.
                    nullable: true
                    type: object
                  strategy:
                    description: The class of its replication.
                    type: string
                type: object
              observedGeneration:
                description: The generation of the spec that this status describes.
                format: int64
                type: integer
              origin:
                description: Created, or Adopted if it was there before.
                type: string
              repairTargets:
                additionalProperties:
                  type: string
                description: The name in Cassandra of each CassandraDatacenter in repairs.
                nullable: true
                type: object
              repairs:
                additionalProperties:
                  type: string
                description: By CassandraDatacenter, the CassandraTask that has yet to bring the data to new replicas.
                nullable: true
                type: object
            type: object
        required:
        - spec
        title: CassandraKeyspace
        type: object
    served: true
    storage: true
    subresources:
      status: {}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: cassandraroles.cassandra.datastax.com
spec:
  group: cassandra.datastax.com
  names:
    kind: CassandraRole
    plural: cassandraroles
    shortNames:
    - cassrole
    singular: cassandrarole
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.cluster.name
      name: Cluster
      type: string
    - jsonPath: .status.origin
      name: Origin
      type: string
    - jsonPath: .status.conditions[0].reason
      name: Status
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    - jsonPath: .status.conditions[0].message
      name: Message
      priority: 1
      type: string
    name: v1beta1
    schema:
      openAPIV3Schema:
        description: A role in a Cassandra cluster, which the operator need not run.
        properties:
          spec:
            description: The role, as far as this resource is to decide it.
            properties:
              datacenter:
                description: A CassandraDatacenter of the cluster. Set this or external.
                properties:
                  name:
                    description: Its name.
                    type: string
                  namespace:
                    description: By default this namespace. A datacenter in another has to list this one in its allowedNamespaces.
                    type: string
                  tls:
                    description: For a datacenter with client encryption and a keystore of your own.
                    properties:
                      secret:
                        description: A Secret in this namespace with ca.crt and, if the nodes ask for a client certificate, tls.crt and tls.key.
                        type: string
                      serverName:
                        description: The name that a node's certificate has to have, if not that of the contact point.
                        type: string
                      verifyHostname:
                        description: Whether a node's certificate has to name it. By default it does in an external cluster, and else not.
                        type: boolean
                    required:
                    - secret
                    type: object
                required:
                - name
                type: object
              external:
                description: A cluster that is reached by its addresses. Set this or datacenter.
                properties:
                  contactPoints:
                    description: Each a host, or a host and a port other than 9042. They are tried in order.
                    items:
                      type: string
                    maxItems: 16
                    minItems: 1
                    type: array
                  credentialsSecret:
                    description: A Secret in this namespace with the username and password of a role that may make the changes.
                    type: string
                  tls:
                    description: Turns on TLS.
                    properties:
                      secret:
                        description: A Secret in this namespace with ca.crt and, if the nodes ask for a client certificate, tls.crt and tls.key.
                        type: string
                      serverName:
                        description: The name that a node's certificate has to have, if not that of the contact point.
                        type: string
                      verifyHostname:
                        description: Whether a node's certificate has to name it. By default it does in an external cluster, and else not.
                        type: boolean
                    required:
                    - secret
                    type: object
                required:
                - contactPoints
                type: object
              grants:
                description: Its own rights.
                items:
                  properties:
                    all:
                      description: For permissions on everything of a kind.
                      enum:
                      - keyspaces
                      - roles
                      - functions
                      - mbeans
                      type: string
                    keyspace:
                      description: The keyspace that the permissions are on, or that holds the table or the functions.
                      type: string
                    permissions:
                      description: ALL, or any of ALTER, AUTHORIZE, CREATE, DESCRIBE, DROP, EXECUTE, MODIFY, SELECT, SELECT_MASKED and UNMASK.
                      items:
                        type: string
                      type: array
                    role:
                      description: The role that the permissions are on.
                      type: string
                    table:
                      description: The table that the permissions are on.
                      type: string
                  required:
                  - permissions
                  type: object
                type: array
              login:
                description: Whether it may log in. By default an adopted role stays as it is, and a new one may if it has a passwordSecret.
                type: boolean
              memberOf:
                description: The roles whose rights it has too.
                items:
                  type: string
                type: array
              name:
                description: Its name in Cassandra; by default, that of this resource. It cannot change.
                maxLength: 256
                minLength: 1
                type: string
              passwordSecret:
                description: Where its password is. Without this, a new role that may log in gets one in the Secret NAME-credentials.
                properties:
                  key:
                    description: By default, password.
                    type: string
                  name:
                    description: A Secret in this namespace.
                    type: string
                required:
                - name
                type: object
              superuser:
                description: Whether it may do everything. By default an adopted role stays as it is, and a new one may not.
                type: boolean
            type: object
            x-kubernetes-validations:
            - message: set either datacenter or external
              rule: has(self.datacenter) != has(self.external)
            - fieldPath: .name
              message: this cannot change; create another object
              rule: "has(self.name) ? has(oldSelf.name) && self.name == oldSelf.name : !has(oldSelf.name)"
          status:
            description: What the operator last observed.
            properties:
              addedByHand:
                description: What the role has besides.
                properties:
                  grants:
                    description: Its permissions, such as "SELECT on keyspace shop".
                    items:
                      type: string
                    type: array
                  login:
                    description: Whether it may log in.
                    type: boolean
                  memberOf:
                    description: The roles that are granted to it.
                    items:
                      type: string
                    type: array
                  superuser:
                    description: Whether it is itself a superuser.
                    type: boolean
                type: object
              cluster:
                description: The cluster that the rest of this status is about.
                properties:
                  hostIDs:
                    description: A few of its members, by which it is known under any address.
                    items:
                      type: string
                    type: array
                  name:
                    description: Its name.
                    type: string
                type: object
              conditions:
                description: Ready. Its message says what is waited for or refused.
                items:
                  properties:
                    lastTransitionTime:
                      description: When the status last changed.
                      format: date-time
                      type: string
                    message:
                      description: The cause and the remedy, for people.
                      type: string
                    observedGeneration:
                      description: The generation of the spec that this condition describes.
                      format: int64
                      type: integer
                    reason:
                      description: The cause, as one word.
                      type: string
                    status:
                      description: True or False.
                      type: string
                    type:
                      description: The condition's name.
                      type: string
                  required:
                  - status
                  - type
                  type: object
                type: array
                x-kubernetes-list-map-keys:
                - type
                x-kubernetes-list-type: map
              declared:
                description: What this resource has asked for, and so takes away when it no longer does.
                properties:
                  grants:
                    description: Its permissions, such as "SELECT on keyspace shop".
                    items:
                      type: string
                    type: array
                  login:
                    description: Whether it may log in.
                    type: boolean
                  memberOf:
                    description: The roles that are granted to it.
                    items:
                      type: string
                    type: array
                  superuser:
                    description: Whether it is itself a superuser.
                    type: boolean
                type: object
              live:
                description: The role as it is. Absent if it does not exist.
                properties:
                  grants:
                    description: Its permissions, such as "SELECT on keyspace shop".
                    items:
                      type: string
                    type: array
                  login:
                    description: Whether it may log in.
                    type: boolean
                  memberOf:
                    description: The roles that are granted to it.
                    items:
                      type: string
                    type: array
                  superuser:
                    description: Whether it is itself a superuser.
                    type: boolean
                type: object
              observedGeneration:
                description: The generation of the spec that this status describes.
                format: int64
                type: integer
              origin:
                description: Created, or Adopted if it was there before.
                type: string
              passwordRevision:
                description: The revisions of the password's Secret and of Cassandra's hash that were last found to agree.
                type: string
              passwordSecret:
                description: The Secret that holds its password. Absent if the password is left alone.
                type: string
            type: object
        required:
        - spec
        title: CassandraRole
        type: object
    served: true
    storage: true
    subresources:
      status: {}
