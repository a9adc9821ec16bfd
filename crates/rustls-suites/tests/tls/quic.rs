//! The suites in real quinn, over loopback UDP; and the protection of one packet.

use crate::offers::{only, quic_suite, run, standard, suites};
use crate::pair::Pair;
use hex_literal::hex;
use quinn::crypto::rustls::{QuicClientConfig, QuicServerConfig};
use quinn::{ClientConfig, Connection, Endpoint, ServerConfig};
use rustls::crypto::cipher::Iv;
use rustls::quic::{Keys, Suite, Version};
use rustls::server::{ClientHello, ResolvesServerCert};
use rustls::sign::CertifiedKey;
use rustls::{CipherSuite, Side, SupportedCipherSuite};
use rustls_suites::{ROCCA_2023_SHA384, ROCCA_S_SHA384};
use std::sync::Arc;

const LIMIT: usize = 16 << 20;

/// Refuses a client that does not offer the suite, as the README advises.
#[derive(Debug)]
struct Requiring(CipherSuite, Arc<dyn ResolvesServerCert>);

impl ResolvesServerCert for Requiring {
    fn resolve(&self, hello: ClientHello<'_>) -> Option<Arc<CertifiedKey>> {
        hello.cipher_suites().contains(&self.0).then(|| self.1.resolve(hello))?
    }
}

/// A client, and the address of a server that echoes every stream.
fn endpoints(
    client: Vec<SupportedCipherSuite>,
    server: Vec<SupportedCipherSuite>,
    required: Option<SupportedCipherSuite>,
) -> (Endpoint, std::net::SocketAddr) {
    let (mut client, mut server) = Pair::configs(client, server, false);
    (client.enable_early_data, server.max_early_data_size) = (true, u32::MAX);
    if let Some(suite) = required {
        server.ignore_client_order = true;
        server.cert_resolver = Arc::new(Requiring(suite.suite(), server.cert_resolver));
    }
    // Initial packets always take this suite.
    let initial = quic_suite(standard(CipherSuite::TLS13_AES_128_GCM_SHA256));
    let client = QuicClientConfig::with_initial(client.into(), initial).unwrap();
    let server = QuicServerConfig::with_initial(server.into(), initial).unwrap();

    let loopback = "127.0.0.1:0".parse().unwrap();
    let server = Endpoint::server(ServerConfig::with_crypto(Arc::new(server)), loopback).unwrap();
    let address = server.local_addr().unwrap();
    tokio::spawn(async move {
        while let Some(incoming) = server.accept().await {
            let Ok(connecting) = incoming.accept() else { continue };
            let (connection, _) = connecting.into_0rtt().unwrap();
            tokio::spawn(async move {
                while let Ok((mut send, mut receive)) = connection.accept_bi().await {
                    send.write_all(&receive.read_to_end(LIMIT).await.unwrap()).await.unwrap();
                }
            });
        }
    });
    let mut endpoint = Endpoint::client(loopback).unwrap();
    endpoint.set_default_client_config(ClientConfig::new(Arc::new(client)));
    (endpoint, address)
}

async fn echo(connection: &Connection, len: usize) {
    let sent: Vec<_> = (0..len).map(|i| (i % 251) as u8).collect();
    let (mut send, mut receive) = connection.open_bi().await.unwrap();
    send.write_all(&sent).await.unwrap();
    send.finish().unwrap();
    assert!(receive.read_to_end(LIMIT).await.unwrap() == sent);
}

/// quinn does not report the suite, so only ours can work on either side.
#[test]
fn megabytes_across_a_key_update_and_then_0_rtt() {
    for suite in suites() {
        run(async {
            let (client, server) = endpoints(only(suite), only(suite), None);
            let connection = client.connect(server, "localhost").unwrap().await.unwrap();
            echo(&connection, 4 << 20).await;
            connection.force_key_update();
            echo(&connection, (4 << 20) + 1).await;

            let connecting = client.connect(server, "localhost").unwrap();
            let (connection, accepted) = connecting.into_0rtt().expect("a ticket");
            echo(&connection, 1000).await;
            assert!(accepted.await);
        });
    }
}

#[test]
fn a_peer_without_our_suites_gets_a_standard_one_unless_ours_is_required() {
    let standard = crate::pair::standard_suites();
    for suite in suites() {
        let both = [&[suite], &standard[..]].concat();
        let ours_last = [&standard[..], &[suite]].concat();
        for (client, server, required, agree) in [
            (&both, &standard, None, true),
            (&standard, &both, None, true),
            (&standard, &both, Some(suite), false),
            (&ours_last, &only(suite), Some(suite), true),
        ] {
            run(async {
                let (client, server) = endpoints(client.clone(), server.clone(), required);
                let connection = client.connect(server, "localhost").unwrap().await;
                assert_eq!(connection.is_ok(), agree);
                if let Ok(connection) = connection {
                    echo(&connection, 1000).await;
                }
            });
        }
    }
}

fn keys(suite: Suite, side: Side) -> Keys {
    suite.keys(b"connection", side, Version::V1)
}

#[test]
fn header_masks_are_those_of_the_aes_suites() {
    let aes = [CipherSuite::TLS13_AES_256_GCM_SHA384, CipherSuite::TLS13_AES_128_GCM_SHA256];
    for (ours, theirs) in
        suites().map(quic_suite).into_iter().zip(aes.map(standard).map(quic_suite))
    {
        // Their key schedule with our algorithm gives equal keys.
        let both = [Suite { quic: ours.quic, ..theirs }, theirs]
            .map(|suite| keys(suite, Side::Client).local.header);
        for first in 0..=255_u8 {
            for (sample_len, number_len) in
                [(16, 4), (16, 2), (16, 0), (16, 5), (15, 4), (17, 4), (0, 4)]
            {
                let [a, b] = both.each_ref().map(|key| {
                    let (sample, mut first, mut number) =
                        (vec![first.wrapping_mul(37); sample_len], first, vec![9; number_len]);
                    let masked = (
                        key.encrypt_in_place(&sample, &mut first, &mut number).is_ok(),
                        first,
                        number.clone(),
                    );
                    (
                        masked,
                        key.decrypt_in_place(&sample, &mut first, &mut number).is_ok(),
                        first,
                        number,
                    )
                });
                assert_eq!(a, b);
                assert_eq!(
                    (a.1, a.2, a.3),
                    (sample_len == 16 && number_len <= 4, first, vec![9; number_len])
                );
            }
        }
    }
}

#[test]
fn a_changed_or_short_packet_gives_an_error() {
    for suite in suites().map(quic_suite) {
        let (sender, receiver) =
            (keys(suite, Side::Client).local.packet, keys(suite, Side::Server).remote.packet);
        assert_eq!([sender.confidentiality_limit(), sender.integrity_limit()], [1 << 23, 1 << 36]);
        let mut packet = b"a packet".to_vec();
        let tag = sender.encrypt_in_place(7, b"header", &mut packet).unwrap();
        packet.extend(tag.as_ref());
        assert_eq!(
            receiver.decrypt_in_place(7, b"header", &mut packet.clone()).unwrap(),
            b"a packet"
        );
        assert!(receiver.decrypt_in_place_for_path(0, 7, b"header", &mut packet.clone()).is_ok());
        assert!(receiver.decrypt_in_place_for_path(1, 7, b"header", &mut packet.clone()).is_err());
        assert!(receiver.decrypt_in_place(8, b"header", &mut packet.clone()).is_err());
        assert!(receiver.decrypt_in_place(7, b"Header", &mut packet.clone()).is_err());
        for index in 0..packet.len() {
            let mut changed = packet.clone();
            assert!(receiver.decrypt_in_place(7, b"header", &mut changed[..index]).is_err());
            changed[index] ^= 1;
            assert!(receiver.decrypt_in_place(7, b"header", &mut changed).is_err());
        }
    }
}

#[test]
fn the_wire_format_is_pinned() {
    assert!(ROCCA_S_SHA384.tls13().unwrap().quic.is_none());
    assert_eq!(u16::from(ROCCA_2023_SHA384.suite()), 0xff53);
    let suite = quic_suite(ROCCA_2023_SHA384);
    assert_eq!(
        suite.suite.common.hash_provider.hash(b"abc").as_ref()[..8],
        hex!("cb00753f45a35e8b")
    );

    let expected = |nonce: [u8; 16]| {
        use rocca::{AeadInOut, KeyInit, Rocca2023};
        let (cipher, mut payload) = (Rocca2023::new(&[7; 32].into()), *b"abc");
        let tag =
            cipher.encrypt_inout_detached(&nonce.into(), b"header", payload.as_mut_slice().into());
        (payload, tag.unwrap().to_vec())
    };
    let (key, mut payload) = (suite.quic.packet_key([7; 32].into(), Iv::from([1; 12])), *b"abc");
    let tag = key.encrypt_in_place(0x0102, b"header", &mut payload).unwrap();
    assert_eq!(
        (payload, tag.as_ref().to_vec()),
        expected(hex!("01010101 01010101 01010003 00000000"))
    );

    let mut payload = *b"abc";
    let tag = key.encrypt_in_place_for_path(0x0304, 0x0102, b"header", &mut payload).unwrap();
    assert_eq!(
        (payload, tag.as_ref().to_vec()),
        expected(hex!("01010205 01010101 01010003 00000000"))
    );
}
