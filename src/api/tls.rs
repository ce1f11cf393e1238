//! `spec.tls`, and what status says of encryption.

use k8s_openapi::apimachinery::pkg::apis::meta::v1::Time;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use strum::Display;

#[derive(Clone, Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase", default)]
pub struct Tls {
    /// Mutual TLS between the nodes. By default "Off", which YAML needs in quotes.
    pub internode: Encryption,
    /// TLS for CQL. With Optional, the nodes accept plain connections too. By default "Off".
    pub clients: ClientEncryption,
    /// Mutual TLS for the management API, whose pods restart at each renewal. By default "Off".
    pub management_api: Encryption,
    /// A Secret with the `tls.crt` and `tls.key` of the authority to issue from, such as a copy of the one that the
    /// operator keeps for this cluster in another namespace.
    pub authority_secret: Option<String>,
    /// A Secret with the nodes' `tls.crt`, `tls.key` and `ca.crt`, as cert-manager writes it. The operator then issues
    /// nothing.
    pub certificate_secret: Option<String>,
    /// How long applications have to load a new authority before the nodes use it, such as 30m. By default 168h.
    pub trust_period: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Display, Deserialize, Serialize, JsonSchema)]
pub enum Encryption {
    #[default]
    Off,
    Required,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Display, Deserialize, Serialize, JsonSchema)]
pub enum ClientEncryption {
    #[default]
    Off,
    Optional,
    Required,
}

// In order. Two nodes can talk while they are at most one stage apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Display, Deserialize, Serialize, JsonSchema)]
pub enum InternodeStage {
    #[default]
    Off,
    // It accepts both kinds of connection, and opens plain ones.
    Accepting,
    // It accepts both, and opens encrypted ones.
    Dialing,
    Required,
}

// Pods store this as JSON, so fields can only be added.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase", default)]
pub struct TlsStages {
    /// Off, Accepting, Dialing or Required.
    pub internode: InternodeStage,
    /// Off, Optional or Required.
    pub clients: ClientEncryption,
    /// Off or Required.
    pub management_api: Encryption,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase", default)]
pub struct TlsStatus {
    /// What the pods have, or are being restarted to have.
    pub stages: TlsStages,
    /// The internode stage that some pods have yet to leave.
    pub previous_internode: Option<InternodeStage>,
    /// The internode stage that the spec leads to.
    pub wanted_internode: InternodeStage,
    /// Digests of the public keys of the authorities that every node trusts.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub trusted_authorities: Vec<String>,
    /// Digests of the public keys of the authorities whose certificate some node may present.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub used_authorities: Vec<String>,
    /// A digest of the certificates that every node was last seen to have.
    pub confirmed_stores: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct CertificateExpiry {
    /// A Secret that the datacenter uses.
    pub secret: String,
    /// The key under which its first certificate to expire is.
    pub key: String,
    /// When the Secret's first certificate expires.
    pub not_after: Time,
}
