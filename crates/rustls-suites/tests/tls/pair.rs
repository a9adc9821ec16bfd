//! A client and a server that trust each other.

use rustls::crypto::CryptoProvider;
use rustls::server::WebPkiClientVerifier;
use rustls::{
    ClientConfig, ClientConnection, RootCertStore, ServerConfig, ServerConnection,
    SupportedCipherSuite,
};
use std::sync::Arc;

pub(crate) struct Pair {
    client: Arc<ClientConfig>,
    server: Arc<ServerConfig>,
}

fn provider(suites: Option<Vec<SupportedCipherSuite>>) -> Arc<CryptoProvider> {
    let provider = rustls::crypto::aws_lc_rs::default_provider();
    CryptoProvider { cipher_suites: suites.unwrap_or(provider.cipher_suites), ..provider }.into()
}

pub(crate) fn standard_suites() -> Vec<SupportedCipherSuite> {
    provider(None).cipher_suites.clone()
}

impl Pair {
    /// Each side offers its suite, if it has one, and then the standard ones.
    pub(crate) fn new(
        client: Option<SupportedCipherSuite>,
        server: Option<SupportedCipherSuite>,
        client_certificate: bool,
    ) -> Self {
        let offer = |suite: Option<_>| suite.into_iter().chain(standard_suites()).collect();
        let (client, server) = Self::configs(offer(client), offer(server), client_certificate);
        Self { client: client.into(), server: server.into() }
    }

    /// Each side offers exactly its suites.
    pub(crate) fn configs(
        client: Vec<SupportedCipherSuite>,
        server: Vec<SupportedCipherSuite>,
        client_certificate: bool,
    ) -> (ClientConfig, ServerConfig) {
        let identity = |name: &str| {
            let identity = rcgen::generate_simple_self_signed([name.into()]).unwrap();
            let mut roots = RootCertStore::empty();
            roots.add(identity.cert.der().clone()).unwrap();
            (
                roots,
                vec![identity.cert.into()],
                identity.signing_key.serialize_der().try_into().unwrap(),
            )
        };
        let (server_roots, server_chain, server_key) = identity("localhost");
        let (client_roots, client_chain, client_key) = identity("client");

        let client = ClientConfig::builder_with_provider(provider(Some(client)))
            .with_safe_default_protocol_versions();
        let client = client.unwrap().with_root_certificates(server_roots);
        let server = ServerConfig::builder_with_provider(provider(Some(server)))
            .with_safe_default_protocol_versions();
        let (client, server) = if client_certificate {
            let verifier =
                WebPkiClientVerifier::builder_with_provider(client_roots.into(), provider(None));
            let server = server.unwrap().with_client_cert_verifier(verifier.build().unwrap());
            (client.with_client_auth_cert(client_chain, client_key).unwrap(), server)
        } else {
            (client.with_no_client_auth(), server.unwrap().with_no_client_auth())
        };
        (client, server.with_single_cert(server_chain, server_key).unwrap())
    }

    pub(crate) fn connections(&self) -> (ClientConnection, ServerConnection) {
        let client = ClientConnection::new(self.client.clone(), "localhost".try_into().unwrap());
        (client.unwrap(), ServerConnection::new(self.server.clone()).unwrap())
    }
}
