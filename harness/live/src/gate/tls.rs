//! TLS on both sides of the gate. The browser accepts any certificate, so the gate verifies servers.

#![allow(
    deprecated,
    reason = "rustls prefers a provider with post-quantum key exchange, which is slow to build"
)]

use std::io;
use std::net::TcpStream;
use std::sync::{Arc, LazyLock};

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::{
    ClientConfig, ClientConnection, DigitallySignedStruct, RootCertStore, ServerConfig, ServerConnection,
    SignatureScheme, StreamOwned,
};
use url::{Host, Url};

use super::http::invalid;
use super::stream::Stream;

/// The key is made anew in each run, and nothing is ever told to trust it.
static AS_SERVER: LazyLock<Arc<ServerConfig>> = LazyLock::new(|| {
    let made = rcgen::generate_simple_self_signed(["localhost".into()]).expect("the name is valid");
    let config = ServerConfig::builder().with_no_client_auth();
    let config = config.with_single_cert(vec![made.cert.into()], made.signing_key.into());
    Arc::new(config.expect("the key is the certificate's"))
});

static VERIFYING: LazyLock<Arc<ClientConfig>> = LazyLock::new(|| {
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
    Arc::new(ClientConfig::builder().with_root_certificates(roots).with_no_client_auth())
});

static TRUSTING: LazyLock<Arc<ClientConfig>> = LazyLock::new(|| {
    let config =
        ClientConfig::builder().dangerous().with_custom_certificate_verifier(Arc::new(AnyCertificate));
    Arc::new(config.with_no_client_auth())
});

/// Plays the server to the browser.
pub(super) fn accept(socket: TcpStream) -> io::Result<StreamOwned<ServerConnection, TcpStream>> {
    Ok(StreamOwned::new(ServerConnection::new(AS_SERVER.clone()).map_err(invalid)?, socket))
}

/// Finishes the handshake with a server, so that nothing is sent to one that is not trusted.
pub(super) fn connect(
    mut socket: TcpStream,
    url: &Url,
    accepts_any: bool,
) -> io::Result<impl Stream + use<>> {
    let name = match url.host().ok_or_else(|| invalid("there is no host"))? {
        Host::Domain(name) => ServerName::try_from(name.to_owned()).map_err(invalid)?,
        Host::Ipv4(address) => address.into(),
        Host::Ipv6(address) => address.into(),
    };
    let config = if accepts_any { &TRUSTING } else { &VERIFYING };
    let mut connection = ClientConnection::new(Arc::clone(config), name).map_err(invalid)?;
    connection.complete_io(&mut socket).map_err(|error| {
        match error.get_ref().and_then(|inner| inner.downcast_ref()) {
            Some(rustls::Error::InvalidCertificate(cause)) => invalid(format!(
                "its certificate is not trusted ({cause}); for a development server, pass --insecure"
            )),
            _ => error,
        }
    })?;
    Ok(StreamOwned::new(connection, socket))
}

#[derive(Debug)]
struct AnyCertificate;

impl ServerCertVerifier for AnyCertificate {
    fn verify_server_cert(
        &self,
        _: &CertificateDer<'_>,
        _: &[CertificateDer<'_>],
        _: &ServerName<'_>,
        _: &[u8],
        _: UnixTime,
    ) -> Result<ServerCertVerified, rustls::Error> {
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        _: &[u8],
        _: &CertificateDer<'_>,
        _: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        Ok(HandshakeSignatureValid::assertion())
    }

    fn verify_tls13_signature(
        &self,
        _: &[u8],
        _: &CertificateDer<'_>,
        _: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        Ok(HandshakeSignatureValid::assertion())
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        rustls::crypto::ring::default_provider().signature_verification_algorithms.supported_schemes()
    }
}
