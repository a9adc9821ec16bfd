//! The suites in noq, the QUIC stack of iroh, over loopback UDP.
//!
//! It is a program of its own, since noq needs a newer rustls than the oldest that we allow.

#[path = "tls/offers.rs"]
mod offers;
#[path = "tls/pair.rs"]
#[allow(dead_code)]
mod pair;

use noq::crypto::rustls::{QuicClientConfig, QuicServerConfig};
use noq::{ClientConfig, Endpoint, FourTuple, PathId, PathStatus, ServerConfig, TransportConfig};
use offers::{only, quic_suite, run, standard, suites};
use rustls::{CipherSuite, SupportedCipherSuite};
use std::sync::Arc;
use std::time::Duration;

/// A client and a server on which only `suite` works.
fn endpoints(suite: SupportedCipherSuite) -> [Endpoint; 2] {
    let (client, server) = pair::Pair::configs(only(suite), only(suite), false);
    let initial = quic_suite(standard(CipherSuite::TLS13_AES_128_GCM_SHA256));
    let mut client = ClientConfig::new(Arc::new(
        QuicClientConfig::with_initial(client.into(), initial).unwrap(),
    ));
    let mut server = ServerConfig::with_crypto(Arc::new(
        QuicServerConfig::with_initial(server.into(), initial).unwrap(),
    ));
    let mut transport = TransportConfig::default();
    transport.max_concurrent_multipath_paths(2);
    let transport = Arc::new(transport);
    client.transport_config(transport.clone());
    server.transport_config(transport);

    let loopback = "127.0.0.1:0".parse().unwrap();
    let endpoint = Endpoint::client(loopback).unwrap();
    endpoint.set_default_client_config(client);
    [endpoint, Endpoint::server(server, loopback).unwrap()]
}

#[test]
fn data_goes_over_the_first_path_and_then_over_a_second() {
    for suite in suites() {
        run(async {
            let [client, server] = endpoints(suite);
            let address = server.local_addr().unwrap();
            let accepted =
                tokio::spawn(async move { server.accept().await.unwrap().await.unwrap() });
            let near = client.connect(address, "localhost").unwrap().await.unwrap();
            let far = accepted.await.unwrap();
            let transfer = async || {
                let mut send = near.open_uni().await.unwrap();
                send.write_all(&[7; 100_000]).await.unwrap();
                send.finish().unwrap();
                let received = far.accept_uni().await.unwrap().read_to_end(1 << 20).await.unwrap();
                assert!(received == [7; 100_000]);
            };
            transfer().await;

            // A path opens only once the peer has sent identifiers for it.
            let second = loop {
                match near.open_path(FourTuple::from_remote(address), PathStatus::Available).await {
                    Ok(path) => break path,
                    Err(_) => tokio::time::sleep(Duration::from_millis(10)).await,
                }
            };
            near.path(PathId::ZERO).unwrap().close().unwrap();
            transfer().await;
            assert!(second.id() != PathId::ZERO && second.stats().udp_tx.bytes > 100_000);
        });
    }
}
