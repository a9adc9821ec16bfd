//! The suites in real rustls, over loopback TCP.

mod offers;
mod pair;
mod quic;
mod records;

use pair::Pair;
use rustls::{
    ClientConnection, HandshakeKind, ServerConnection, StreamOwned, SupportedCipherSuite,
};
use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::time::Duration;

fn suites() -> [SupportedCipherSuite; 3] {
    [
        rustls_suites::ROCCA_S_SHA384,
        rustls_suites::AREION_OPP_AREION_MD,
        rustls_suites::ROCCA_2023_SHA384,
    ]
}

type Client = StreamOwned<ClientConnection, TcpStream>;
type Server = StreamOwned<ServerConnection, TcpStream>;

fn connect(pair: &Pair) -> (Client, Server) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let sockets =
        [TcpStream::connect(listener.local_addr().unwrap()).unwrap(), listener.accept().unwrap().0];
    let [near, far] = sockets.map(|socket| {
        socket.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        socket
    });
    let (client, server) = pair.connections();
    (StreamOwned::new(client, near), StreamOwned::new(server, far))
}

/// Sends `len` bytes each way.
fn echo(client: &mut Client, server: &mut Server, len: usize) {
    let sent: Vec<_> = (0..len).map(|i| (i % 251) as u8).collect();
    let (mut received, mut returned) = (vec![0; len], vec![0; len]);
    std::thread::scope(|scope| {
        scope.spawn(|| {
            server.read_exact(&mut received).unwrap();
            server.write_all(&received).and_then(|()| server.flush()).unwrap();
        });
        client.write_all(&sent).and_then(|()| client.flush()).unwrap();
        client.read_exact(&mut returned).unwrap();
    });
    assert!(received == sent && returned == sent);
}

#[test]
fn full_and_resumed_handshakes() {
    for suite in suites() {
        let pair = Pair::new(Some(suite), Some(suite), false);
        for kind in [HandshakeKind::Full, HandshakeKind::Resumed] {
            let (mut client, mut server) = connect(&pair);
            echo(&mut client, &mut server, 100);
            assert_eq!(client.conn.negotiated_cipher_suite(), Some(suite));
            assert_eq!(
                [client.conn.handshake_kind(), server.conn.handshake_kind()],
                [Some(kind); 2]
            );
        }
    }
}

#[test]
fn client_certificates() {
    for suite in suites() {
        let (mut client, mut server) = connect(&Pair::new(Some(suite), Some(suite), true));
        echo(&mut client, &mut server, 100);
        assert_eq!(server.conn.negotiated_cipher_suite(), Some(suite));
        assert_eq!(server.conn.peer_certificates().map(<[_]>::len), Some(1));
    }
}

#[test]
fn megabytes_across_key_updates() {
    for suite in suites() {
        let (mut client, mut server) = connect(&Pair::new(Some(suite), Some(suite), false));
        echo(&mut client, &mut server, 8 << 20);
        client.conn.refresh_traffic_keys().unwrap();
        echo(&mut client, &mut server, (8 << 20) + 1);
        server.conn.refresh_traffic_keys().unwrap();
        echo(&mut client, &mut server, 100_000);
        assert_eq!(client.conn.negotiated_cipher_suite(), Some(suite));
    }
}

#[test]
fn a_peer_without_our_suite_gets_a_standard_one() {
    let [rocca, areion, _] = suites().map(Some);
    for (client, server) in
        [(rocca, None), (None, rocca), (areion, None), (None, areion), (rocca, areion)]
    {
        let (mut client, mut server) = connect(&Pair::new(client, server, false));
        echo(&mut client, &mut server, 100);
        assert_eq!(u16::from(client.conn.negotiated_cipher_suite().unwrap().suite()) >> 8, 0x13);
    }
}
