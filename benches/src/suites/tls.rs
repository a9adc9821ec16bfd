//! One TLS record, sent and received in memory through real connections.

use crate::{Race, Suite, Target};
use rustls::crypto::{CryptoProvider, aws_lc_rs, ring};
use rustls::{
    CipherSuite, ClientConfig, ClientConnection, Connection, RootCertStore, ServerConfig,
    ServerConnection,
};
use std::io::{Read, Write};
use std::sync::Arc;

fn transfer(from: &mut Connection, wire: &mut Vec<u8>, to: &mut Connection) {
    wire.clear();
    while from.wants_write() {
        from.write_tls(wire).unwrap();
    }
    let mut rest = &wire[..];
    while !rest.is_empty() {
        to.read_tls(&mut rest).unwrap();
        to.process_new_packets().unwrap();
    }
}

fn enter(
    race: &mut Race,
    name: &str,
    mut provider: CryptoProvider,
    ours: Option<rustls::SupportedCipherSuite>,
) {
    provider
        .cipher_suites
        .retain(|suite| ours.is_none() && suite.suite() == CipherSuite::TLS13_AES_256_GCM_SHA384);
    provider.cipher_suites.extend(ours);
    let provider = Arc::new(provider);
    let identity = rcgen::generate_simple_self_signed(["localhost".into()]).unwrap();
    let mut roots = RootCertStore::empty();
    roots.add(identity.cert.der().clone()).unwrap();
    let key = identity.signing_key.serialize_der().try_into().unwrap();
    let server = ServerConfig::builder_with_provider(provider.clone())
        .with_safe_default_protocol_versions()
        .unwrap();
    let server =
        server.with_no_client_auth().with_single_cert(vec![identity.cert.into()], key).unwrap();
    let client = ClientConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()
        .unwrap();
    let client = client.with_root_certificates(roots).with_no_client_auth();
    let mut client = Connection::from(
        ClientConnection::new(client.into(), "localhost".try_into().unwrap()).unwrap(),
    );
    let mut server = Connection::from(ServerConnection::new(server.into()).unwrap());

    let (mut wire, len) = (Vec::new(), race.bytes);
    while client.is_handshaking() || server.is_handshaking() {
        transfer(&mut client, &mut wire, &mut server);
        transfer(&mut server, &mut wire, &mut client);
    }
    race.add(name, move |arena| {
        client.writer().write_all(&arena[..len]).unwrap();
        transfer(&mut client, &mut wire, &mut server);
        server.reader().read_exact(&mut arena[..len]).unwrap();
    });
}

pub fn records() -> Suite {
    const GCM: &[&str] = &["aws-lc-rs provider, AES-256-GCM", "ring provider, AES-256-GCM"];
    let race = |size| {
        let mut race = Race::of_size(size);
        enter(
            &mut race,
            "ROCCA_S_SHA384",
            aws_lc_rs::default_provider(),
            Some(rustls_suites::ROCCA_S_SHA384),
        );
        enter(
            &mut race,
            "AREION_OPP_AREION_MD",
            aws_lc_rs::default_provider(),
            Some(rustls_suites::AREION_OPP_AREION_MD),
        );
        enter(&mut race, GCM[0], aws_lc_rs::default_provider(), None);
        #[allow(deprecated, reason = "it is still the faster one on some CPUs")]
        enter(&mut race, GCM[1], ring::default_provider(), None);
        race
    };
    Suite {
        name: "TLS records",
        races: [64, 1536, 16384].map(race).into(),
        targets: vec![
            Target {
                ours: "ROCCA_S_SHA384",
                against: ("GCM", GCM),
                goals: &[("1536 B", [1.15, 1.15, 1.3]), ("16 KiB", [1.15, 1.15, 1.3])],
            },
            Target { ours: "AREION_OPP_AREION_MD", against: ("GCM", GCM), goals: &[] },
        ],
        ..Suite::default()
    }
}
