# One datacenter. Install the operator in an earlier run: the provider reads the CRD when it plans.
# It finds the cluster through KUBE_CONFIG_PATH.

terraform {
  required_providers {
    kubernetes = {
      source  = "hashicorp/kubernetes"
      version = "~> 3.1"
    }
  }
}

variable "namespace" {
  type    = string
  default = "cassandra"
}

variable "size" {
  type    = number
  default = 3
}

variable "cassandra_yaml" {
  description = "Settings of cassandra.yaml. A change restarts the nodes one by one."
  type        = any
  default     = { authenticator = "PasswordAuthenticator" }
}

variable "pod_annotations" {
  description = "A change reaches the running pods without a restart."
  type        = map(string)
  default     = { "example.com/team" = "storage" }
}

locals {
  # Left out when empty: the API server turns an emptied map into null, which the provider does not expect.
  pod_template = {
    for field, value in { podTemplateSpec = { metadata = { annotations = var.pod_annotations } } } :
    field => value if length(var.pod_annotations) > 0
  }
}

resource "kubernetes_manifest" "datacenter" {
  manifest = {
    apiVersion = "cassandra.datastax.com/v1beta1"
    kind       = "CassandraDatacenter"
    metadata = {
      name      = "dc1"
      namespace = var.namespace
    }
    spec = merge(local.pod_template, {
      clusterName   = "demo"
      serverType    = "cassandra"
      serverVersion = "5.0.4"
      size          = var.size
      config        = { cassandra-yaml = var.cassandra_yaml }
      storageConfig = {
        cassandraDataVolumeClaimSpec = {
          accessModes = ["ReadWriteOnce"]
          resources   = { requests = { storage = "100Gi" } }
        }
      }
    })
  }

  wait {
    condition {
      type   = "Ready"
      status = "True"
    }
  }

  timeouts {
    create = "30m"
    update = "30m"
  }
}
