//! The certificates in a Secret for the management API.

use k8s_openapi::api::core::v1::Secret;
use rustls::pki_types::{CertificateDer, PrivateKeyDer, pem::PemObject};

pub struct TlsIdentity {
    pub authorities: Vec<CertificateDer<'static>>,
    pub chain: Vec<CertificateDer<'static>>,
    pub key: PrivateKeyDer<'static>,
}

impl TlsIdentity {
    /// The error names the key at fault and never quotes its content.
    pub fn read(secret: &Secret) -> Result<Self, String> {
        let pem = |key| super::secret_value(secret, key).unwrap_or_default();
        let certificates = |key| {
            let parsed: Option<Vec<_>> = CertificateDer::pem_slice_iter(pem(key)).map(Result::ok).collect();
            parsed.filter(|all| !all.is_empty()).ok_or(format!("has no PEM certificate under {key}"))
        };
        Ok(Self {
            authorities: certificates("ca.crt")?,
            chain: certificates("tls.crt")?,
            key: PrivateKeyDer::from_pem_slice(pem("tls.key")).map_err(|_| "has no PEM private key under tls.key")?,
        })
    }
}
