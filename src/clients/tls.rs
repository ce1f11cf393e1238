//! TLS toward the nodes.

use std::fmt::Debug;
use std::sync::Arc;

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::client::{verify_server_cert_signed_by_trust_anchor, verify_server_name};
use rustls::crypto::{WebPkiSupportedAlgorithms, verify_tls12_signature, verify_tls13_signature};
use rustls::pki_types::{CertificateDer, PrivateKeyDer, ServerName, UnixTime};
use rustls::server::ParsedCertificate;
use rustls::sign::{CertifiedKey, SingleCertAndKey};
use rustls::{ClientConfig, DigitallySignedStruct, Error, RootCertStore, SignatureScheme};
use tokio_rustls::TlsConnector;

use super::x509_v1::Version1;
use crate::model::tls::TlsIdentity;

/// The name is not verified: nodes share one certificate and are called at addresses that change.
pub fn connector(identity: TlsIdentity) -> Result<TlsConnector, Error> {
    verifying(identity.authorities, Some((identity.chain, identity.key)), false)
}

pub fn verifying(
    authorities: Vec<CertificateDer<'static>>,
    client: Option<(Vec<CertificateDer<'static>>, PrivateKeyDer<'static>)>,
    verifies_name: bool,
) -> Result<TlsConnector, Error> {
    #[allow(deprecated, reason = "ring lacks post-quantum key exchange, but kube is built with no other provider")]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(authorities.clone());
    let verifier =
        Verifier { authorities, roots, verifies_name, algorithms: provider.signature_verification_algorithms };
    let config = ClientConfig::builder_with_provider(provider.clone())
        .with_safe_default_protocol_versions()?
        .dangerous()
        .with_custom_certificate_verifier(Arc::new(verifier));
    let config = match client {
        // rustls would refuse the certificate while it checks that the key is its own.
        Some((chain, key)) if chain.first().is_some_and(|leaf| Version1::read(leaf).is_some()) => {
            let identity = CertifiedKey::new(chain, provider.key_provider.load_private_key(key)?);
            config.with_client_cert_resolver(Arc::new(SingleCertAndKey::from(identity)))
        }
        Some((chain, key)) => config.with_client_auth_cert(chain, key)?,
        None => config.with_no_client_auth(),
    };
    Ok(Arc::new(config).into())
}

#[derive(Debug)]
struct Verifier {
    authorities: Vec<CertificateDer<'static>>,
    roots: RootCertStore,
    verifies_name: bool,
    algorithms: WebPkiSupportedAlgorithms,
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        certificate: &CertificateDer,
        intermediates: &[CertificateDer],
        name: &ServerName,
        _ocsp: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        // It has no extensions, and so no name that could be verified.
        if let Some(old) = Version1::read(certificate).filter(|_| !self.verifies_name) {
            return old.verify_issuer(&self.authorities, now).map(|()| ServerCertVerified::assertion());
        }
        let parsed = ParsedCertificate::try_from(certificate)?;
        // A self-signed certificate is trusted as itself.
        if !self.authorities.contains(certificate) {
            verify_server_cert_signed_by_trust_anchor(&parsed, &self.roots, intermediates, now, self.algorithms.all)?;
        }
        if self.verifies_name {
            verify_server_name(&parsed, name)?;
        }
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        match Version1::read(certificate) {
            Some(old) => old.verify_tls12_signature(message, signature, &self.algorithms),
            None => verify_tls12_signature(message, certificate, signature, &self.algorithms),
        }
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        match Version1::read(certificate) {
            Some(old) => old.verify_tls13_signature(message, signature, &self.algorithms),
            None => verify_tls13_signature(message, certificate, signature, &self.algorithms),
        }
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}
