//! X.509 version 1 certificates, which `openssl x509 -req` has long made by default. cass-operator accepts them, and
//! rustls does not.

use rustls::client::danger::HandshakeSignatureValid;
use rustls::crypto::{WebPkiSupportedAlgorithms, verify_tls13_signature_with_raw_key};
use rustls::pki_types::{CertificateDer, UnixTime};
use rustls::{CertificateError, DigitallySignedStruct, Error};
use x509_parser::prelude::{FromDer, X509Certificate, X509Version};

pub struct Version1<'a>(X509Certificate<'a>);

impl<'a> Version1<'a> {
    pub fn read(certificate: &'a CertificateDer) -> Option<Self> {
        let (_, parsed) = X509Certificate::from_der(certificate).ok()?;
        (parsed.version() == X509Version::V1).then_some(Self(parsed))
    }

    /// One of the authorities has to be its issuer, or the certificate itself.
    pub fn verify_issuer(&self, authorities: &[CertificateDer], now: UnixTime) -> Result<(), Error> {
        let (validity, now) = (self.0.validity(), now.as_secs().cast_signed());
        if now < validity.not_before.timestamp() {
            return Err(CertificateError::NotValidYet.into());
        }
        if now > validity.not_after.timestamp() {
            return Err(CertificateError::Expired.into());
        }
        let vouches = |authority: X509Certificate| {
            authority == self.0
                || (authority.subject() == self.0.issuer()
                    && self.0.verify_signature(Some(authority.public_key())).is_ok())
        };
        let mut authorities = authorities.iter().filter_map(|it| X509Certificate::from_der(it).ok());
        authorities.any(|(_, it)| vouches(it)).then_some(()).ok_or(CertificateError::UnknownIssuer.into())
    }

    pub fn verify_tls12_signature(
        &self,
        message: &[u8],
        signed: &DigitallySignedStruct,
        algorithms: &WebPkiSupportedAlgorithms,
    ) -> Result<HandshakeSignatureValid, Error> {
        let key = &self.0.public_key().subject_public_key.data;
        // In TLS 1.2 a scheme does not name the curve, so it can stand for several algorithms.
        let of_scheme = algorithms.mapping.iter().filter(|(scheme, _)| *scheme == signed.scheme);
        let mut candidates = of_scheme.flat_map(|(_, candidates)| *candidates);
        let is_valid = candidates.any(|algorithm| algorithm.verify_signature(key, message, signed.signature()).is_ok());
        is_valid.then(HandshakeSignatureValid::assertion).ok_or(CertificateError::BadSignature.into())
    }

    pub fn verify_tls13_signature(
        &self,
        message: &[u8],
        signed: &DigitallySignedStruct,
        algorithms: &WebPkiSupportedAlgorithms,
    ) -> Result<HandshakeSignatureValid, Error> {
        verify_tls13_signature_with_raw_key(message, &self.0.public_key().raw.into(), signed, algorithms)
    }
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::io::{BufRead, BufReader};
    use std::path::Path;
    use std::process::{Command, Stdio};

    use rustls::pki_types::PrivateKeyDer;
    use rustls::pki_types::pem::PemObject;
    use tokio::io::{AsyncReadExt, AsyncWriteExt};
    use tokio::net::TcpStream;

    use super::*;
    use crate::clients::connector;
    use crate::model::tls::TlsIdentity;

    /// Makes `ca.crt`, and `tls.crt` and `tls.key` for both ends. From 3.2 OpenSSL has to be asked for version 1.
    const MAKE: &str = "set -e
        openssl req -x509 -newkey rsa:2048 -nodes -keyout ca.key -out ca.crt -subj /CN=ca
        openssl req -newkey rsa:2048 -nodes -keyout tls.key -out tls.csr -subj /CN=node
        openssl req -x509v1 -in tls.csr -CA ca.crt -CAkey ca.key -out tls.crt ||
          openssl x509 -req -in tls.csr -CA ca.crt -CAkey ca.key -out tls.crt";

    fn made() -> tempfile::TempDir {
        let folder = tempfile::tempdir().unwrap();
        assert!(Command::new("sh").args(["-c", MAKE]).current_dir(&folder).output().unwrap().status.success());
        folder
    }

    fn certificate(folder: &Path, name: &str) -> CertificateDer<'static> {
        CertificateDer::from_pem_slice(&fs::read(folder.join(name)).unwrap()).unwrap()
    }

    /// What OpenSSL's server, which demands a client certificate, answers to a client that trusts `authority`.
    async fn call(folder: &Path, version: &str, authority: &Path) -> std::io::Result<String> {
        let arguments = "s_server -accept 127.0.0.1:0 -naccept 1 -www -Verify 1 -verify_return_error -CAfile ca.crt \
                         -cert tls.crt -key tls.key";
        let mut server = Command::new("openssl");
        server.args(arguments.split(' ')).arg(version).current_dir(folder).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut server = server.spawn()?;
        let mut lines = BufReader::new(server.stdout.take().unwrap()).lines();
        let address = lines.find_map(|line| line.unwrap().strip_prefix("ACCEPT ").map(String::from)).unwrap();
        let key = PrivateKeyDer::from_pem_slice(&fs::read(folder.join("tls.key"))?).unwrap();
        let (authorities, chain) = (vec![certificate(authority, "ca.crt")], vec![certificate(folder, "tls.crt")]);
        let answer = async {
            let tls = connector(TlsIdentity { authorities, chain, key }).map_err(std::io::Error::other)?;
            let mut stream = tls.connect("node".try_into().unwrap(), TcpStream::connect(address).await?).await?;
            stream.write_all(b"GET / HTTP/1.0\r\n\r\n").await?;
            let mut status = [0; 12];
            stream.read_exact(&mut status).await.map(|_| String::from_utf8_lossy(&status).into())
        };
        let answer = answer.await;
        server.kill().and_then(|()| server.wait())?;
        answer
    }

    #[tokio::test]
    async fn both_ends_can_have_one_if_the_authority_signed_it() {
        let (own, other) = (made(), made());
        let leaf = certificate(own.path(), "tls.crt");
        for version in ["-tls1_2", "-tls1_3"] {
            assert_eq!(call(own.path(), version, own.path()).await.unwrap(), "HTTP/1.0 200");
            // The other authority has the same name.
            let refusal = call(own.path(), version, other.path()).await.unwrap_err();
            assert!(refusal.to_string().contains("UnknownIssuer"), "{refusal}");
        }
        let in_a_year =
            UnixTime::since_unix_epoch(std::time::Duration::from_secs(UnixTime::now().as_secs() + 365 * 86400));
        let verdict = Version1::read(&leaf).unwrap().verify_issuer(&[certificate(own.path(), "ca.crt")], in_a_year);
        assert_eq!(verdict, Err(CertificateError::Expired.into()));
    }
}
