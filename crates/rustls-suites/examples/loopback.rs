//! A TLS server and client on loopback, once with each suite.

use rustls::crypto::CryptoProvider;
use rustls::pki_types::PrivateKeyDer;
use rustls::{
    ClientConfig, ClientConnection, RootCertStore, ServerConfig, ServerConnection, StreamOwned,
    SupportedCipherSuite,
};
use rustls_suites::{AREION_OPP_AREION_MD, ROCCA_S_SHA384};
use std::io::{BufRead, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::Arc;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

fn main() -> Result<()> {
    [ROCCA_S_SHA384, AREION_OPP_AREION_MD].into_iter().try_for_each(exchange)
}

/// All that a program changes. The standard suites stay, for peers that lack ours.
fn provider(suite: SupportedCipherSuite) -> Arc<CryptoProvider> {
    let mut provider = rustls::crypto::aws_lc_rs::default_provider();
    provider.cipher_suites.insert(0, suite);
    provider.into()
}

fn exchange(suite: SupportedCipherSuite) -> Result<()> {
    let identity = rcgen::generate_simple_self_signed(["localhost".into()])?;
    let mut roots = RootCertStore::empty();
    roots.add(identity.cert.der().clone())?;
    let key = PrivateKeyDer::try_from(identity.signing_key.serialize_der())?;
    let server = ServerConfig::builder_with_provider(provider(suite))
        .with_safe_default_protocol_versions()?
        .with_no_client_auth()
        .with_single_cert(vec![identity.cert.into()], key)?;
    let client = ClientConfig::builder_with_provider(provider(suite))
        .with_safe_default_protocol_versions()?
        .with_root_certificates(roots)
        .with_no_client_auth();

    let listener = TcpListener::bind("127.0.0.1:0")?;
    let socket = TcpStream::connect(listener.local_addr()?)?;
    let serving = std::thread::spawn(move || -> Result<()> {
        let mut stream =
            StreamOwned::new(ServerConnection::new(server.into())?, listener.accept()?.0);
        let mut line = String::new();
        stream.read_line(&mut line)?;
        Ok(stream.write_all(line.to_uppercase().as_bytes())?)
    });

    let mut stream =
        StreamOwned::new(ClientConnection::new(client.into(), "localhost".try_into()?)?, socket);
    let mut reply = String::new();
    stream.write_all(b"hello over TLS\n")?;
    stream.read_line(&mut reply)?;
    let agreed = stream.conn.negotiated_cipher_suite().ok_or("no handshake")?;
    print!("suite {:#06x}: {reply}", u16::from(agreed.suite()));
    serving.join().map_err(|_| "the server panicked")?
}
