//! One TLS record, sent and received in memory through real connections; and one QUIC packet.

use crate::{Race, Suite, Target};
use rustls::crypto::{CryptoProvider, aws_lc_rs, ring};
use rustls::{
    ClientConfig, ClientConnection, Connection, RootCertStore, ServerConfig, ServerConnection,
    SupportedCipherSuite,
};
use std::io::{Read, Write};
use std::sync::Arc;

const GCM: &[&str] = &["aws-lc-rs provider, AES-256-GCM", "ring provider, AES-256-GCM"];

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

/// A client and a server that offer only `suites`.
pub fn configs(cipher_suites: Vec<SupportedCipherSuite>) -> (ClientConfig, ServerConfig) {
    let provider = Arc::new(CryptoProvider { cipher_suites, ..aws_lc_rs::default_provider() });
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
    (client.with_root_certificates(roots).with_no_client_auth(), server)
}

fn enter(race: &mut Race, name: &str, suite: SupportedCipherSuite) {
    let (client, server) = configs(vec![suite]);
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
    let race = |size| {
        let mut race = Race::of_size(size);
        enter(&mut race, "ROCCA_S_SHA384", rustls_suites::ROCCA_S_SHA384);
        enter(&mut race, "AREION_OPP_AREION_MD", rustls_suites::AREION_OPP_AREION_MD);
        enter(&mut race, GCM[0], aws_lc_rs::cipher_suite::TLS13_AES_256_GCM_SHA384);
        enter(&mut race, GCM[1], ring::cipher_suite::TLS13_AES_256_GCM_SHA384);
        race
    };
    Suite {
        name: "TLS records",
        races: [64, 1536, 16384].map(race).into(),
        targets: vec![
            Target { ours: "ROCCA_S_SHA384", against: ("the best GCM crate", GCM) },
            Target { ours: "AREION_OPP_AREION_MD", against: ("the best GCM crate", GCM) },
        ],
    }
}

/// Seals and opens a short-header packet, with header protection.
fn enter_quic(race: &mut Race, name: &str, suite: SupportedCipherSuite) {
    let suite = suite.tls13().unwrap().quic_suite().unwrap();
    let keys = |side| suite.keys(b"connection", side, rustls::quic::Version::V1);
    let (sender, receiver) = (keys(rustls::Side::Client).local, keys(rustls::Side::Server).remote);
    let len = race.bytes;
    race.add(name, move |arena| {
        // A flags byte, a connection ID of 8 bytes, and a packet number of 4.
        let (header, payload) = arena[..len].split_at_mut(13);
        header[0] = 0x43;
        let (message, tag) = payload.split_at_mut(len - 13 - 16);
        tag.copy_from_slice(sender.packet.encrypt_in_place(7, header, message).unwrap().as_ref());
        let (first, rest) = header.split_first_mut().unwrap();
        sender.header.encrypt_in_place(&payload[..16], first, &mut rest[8..]).unwrap();
        receiver.header.decrypt_in_place(&payload[..16], first, &mut rest[8..]).unwrap();
        receiver.packet.decrypt_in_place(7, header, payload).unwrap().len()
    });
}

pub fn quic_packets() -> Suite {
    let mut race = Race::of_size(1200);
    enter_quic(&mut race, "ROCCA_2023_SHA384", rustls_suites::ROCCA_2023_SHA384);
    enter_quic(&mut race, "AREION_OPP_AREION_MD", rustls_suites::AREION_OPP_AREION_MD);
    enter_quic(&mut race, GCM[0], aws_lc_rs::cipher_suite::TLS13_AES_256_GCM_SHA384);
    #[allow(deprecated, reason = "it is still the faster one on some CPUs")]
    enter_quic(&mut race, GCM[1], ring::cipher_suite::TLS13_AES_256_GCM_SHA384);
    Suite {
        name: "QUIC packets, sealed and opened",
        races: vec![race],
        targets: vec![
            Target { ours: "ROCCA_2023_SHA384", against: ("the best GCM crate", GCM) },
            Target { ours: "AREION_OPP_AREION_MD", against: ("the best GCM crate", GCM) },
        ],
    }
}
