//! 4 MiB through TLS and through QUIC, over loopback to a server on a second thread.

use crate::suites::tls::configs;
use crate::{Race, Suite, Target};
use quinn::crypto::rustls::{QuicClientConfig, QuicServerConfig};
use rustls::crypto::{aws_lc_rs, ring};
use rustls::{ClientConnection, ServerConnection, StreamOwned, SupportedCipherSuite};
use std::io::{BufRead, Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::sync::Arc;
use tokio::runtime::{Builder, Runtime};

const LEN: usize = 4 << 20;
const LOOPBACK: (Ipv4Addr, u16) = (Ipv4Addr::LOCALHOST, 0);

const ROCCA: &str = "ROCCA_S_SHA384, or ROCCA_2023_SHA384 in QUIC";
const AREION: &str = "AREION_OPP_AREION_MD";
const GCM_256: &[&str] = &["ring AES-256-GCM", "aws-lc-rs AES-256-GCM"];
const GCM_128: &[&str] = &["ring AES-128-GCM", "aws-lc-rs AES-128-GCM"];

/// The server answers each message with one byte, so a call ends when all of it has been read.
fn enter_tls(race: &mut Race, name: &str, suite: SupportedCipherSuite) {
    let (client, server) = configs(vec![suite]);
    let listener = TcpListener::bind(LOOPBACK).unwrap();
    let sockets =
        [TcpStream::connect(listener.local_addr().unwrap()), listener.accept().map(|it| it.0)];
    let [near, far] =
        sockets.map(|socket| socket.and_then(|it| it.set_nodelay(true).map(|()| it)).unwrap());
    std::thread::spawn(move || {
        let mut stream = StreamOwned::new(ServerConnection::new(server.into()).unwrap(), far);
        let mut received = 0;
        while let Ok(count @ 1..) = stream.fill_buf().map(<[u8]>::len) {
            stream.consume(count);
            received += count;
            if received % LEN == 0 {
                stream.write_all(&[1]).unwrap();
            }
        }
    });
    let connection = ClientConnection::new(client.into(), "localhost".try_into().unwrap());
    let mut stream = StreamOwned::new(connection.unwrap(), near);
    race.add(name, move |arena| {
        stream.write_all(&arena[..LEN]).and_then(|()| stream.read_exact(&mut [0])).unwrap();
    });
}

fn runtime() -> Runtime {
    Builder::new_current_thread().enable_all().build().unwrap()
}

/// The server ends its half of each stream when it has read all of the client's.
fn enter_quic(race: &mut Race, name: &str, suite: SupportedCipherSuite) {
    // Initial packets need the second.
    let (client, server) = configs(vec![suite, ring::cipher_suite::TLS13_AES_128_GCM_SHA256]);
    let mut transport = quinn::TransportConfig::default();
    transport.max_idle_timeout(None);
    let transport = Arc::new(transport);
    let mut client =
        quinn::ClientConfig::new(Arc::new(QuicClientConfig::try_from(client).unwrap()));
    let mut server =
        quinn::ServerConfig::with_crypto(Arc::new(QuicServerConfig::try_from(server).unwrap()));
    client.transport_config(transport.clone());
    server.transport_config(transport);

    let (near, far, anywhere) = (runtime(), runtime(), SocketAddr::from(LOOPBACK));
    let server = far.block_on(async { quinn::Endpoint::server(server, anywhere).unwrap() });
    let address = server.local_addr().unwrap();
    std::thread::spawn(move || {
        far.block_on(async {
            let connection = server.accept().await.unwrap().await.unwrap();
            while let Ok((_answer, mut stream)) = connection.accept_bi().await {
                while stream.read_chunk(LEN, true).await.unwrap().is_some() {}
            }
        })
    });
    let connection = near.block_on(async {
        let endpoint = quinn::Endpoint::client(anywhere).unwrap();
        endpoint.connect_with(client, address, "localhost").unwrap().await.unwrap()
    });
    race.add(name, move |arena| {
        near.block_on(async {
            let (mut stream, mut answer) = connection.open_bi().await.unwrap();
            stream.write_all(&arena[..LEN]).await.unwrap();
            stream.finish().unwrap();
            answer.read_to_end(0).await.unwrap();
        })
    });
}

fn race(
    label: &str,
    rocca: SupportedCipherSuite,
    enter: fn(&mut Race, &str, SupportedCipherSuite),
) -> Race {
    let mut race = Race::new(label, LEN);
    enter(&mut race, ROCCA, rocca);
    enter(&mut race, AREION, rustls_suites::AREION_OPP_AREION_MD);
    enter(&mut race, GCM_256[0], ring::cipher_suite::TLS13_AES_256_GCM_SHA384);
    enter(&mut race, GCM_256[1], aws_lc_rs::cipher_suite::TLS13_AES_256_GCM_SHA384);
    enter(&mut race, GCM_128[0], ring::cipher_suite::TLS13_AES_128_GCM_SHA256);
    enter(&mut race, GCM_128[1], aws_lc_rs::cipher_suite::TLS13_AES_128_GCM_SHA256);
    race
}

pub fn suite() -> Suite {
    let target = |ours, against| Target { ours, against };
    Suite {
        name: "Jobs: over loopback",
        races: vec![
            race("4 MiB through TLS", rustls_suites::ROCCA_S_SHA384, enter_tls),
            race("4 MiB through QUIC", rustls_suites::ROCCA_2023_SHA384, enter_quic),
        ],
        targets: vec![
            target(ROCCA, ("AES-256-GCM", GCM_256)),
            target(ROCCA, ("AES-128-GCM", GCM_128)),
            target(AREION, ("AES-128-GCM", GCM_128)),
        ],
    }
}
