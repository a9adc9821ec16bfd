//! The bytes of a record, and what happens to bad ones.

use crate::{Pair, connect, echo, suites};
use areion::{Areion512Md, Digest};
use hex_literal::hex;
use rocca::{AeadInOut, KeyInit, RoccaS96};
use rustls::crypto::cipher::{Iv, OutboundPlainMessage};
use rustls::crypto::tls13::OkmBlock;
use rustls::{ContentType, Error, ProtocolVersion};
use std::io::{Read, Write};

/// Sends `tamper(record)` in place of a record; returns what the server read before its error.
fn deliver(pair: &Pair, tamper: impl FnOnce(Vec<u8>) -> Vec<u8>) -> Vec<u8> {
    let (mut client, mut server) = connect(pair);
    echo(&mut client, &mut server, 1);
    let mut record = Vec::new();
    client.conn.writer().write_all(b"secret").unwrap();
    client.conn.write_tls(&mut record).unwrap();
    client.sock.write_all(&tamper(record)).unwrap();

    let mut plaintext = Vec::new();
    let error = server.read_to_end(&mut plaintext).unwrap_err();
    assert!(error.get_ref().is_some_and(|inner| inner.is::<Error>()), "{error}");
    // What was authentic before the error may still be waiting.
    let _ = server.conn.reader().read_to_end(&mut plaintext);
    plaintext
}

#[test]
fn a_bad_record_gives_a_tls_error_and_no_plaintext() {
    for (suite, tag) in suites().into_iter().zip([32, 16, 16]) {
        let pair = Pair::new(Some(suite), Some(suite), false);
        for index in 0..7 + tag {
            let changed = deliver(&pair, |mut record| {
                record[5 + index] ^= 1 << (index % 8);
                record
            });
            assert_eq!(changed, b"");
            let cut = deliver(&pair, |record| {
                [&record[..4], &[index as u8], &record[5..5 + index]].concat()
            });
            assert_eq!(cut, b"");
        }
        assert_eq!(deliver(&pair, |record| record.repeat(2)), b"secret");
    }
}

/// Two releases must understand each other, so this pins the key schedule and the record.
#[test]
fn the_wire_format_is_pinned() {
    let [rocca, areion, _] = suites().map(|suite| suite.tls13().unwrap());
    assert_eq!([rocca, areion].map(|suite| u16::from(suite.common.suite)), [0xff52, 0xff41]);
    assert_eq!([rocca, areion].map(|suite| suite.aead_alg.key_len()), [32, 16]);
    assert_eq!(rocca.common.hash_provider.hash(b"abc").as_ref()[..8], hex!("cb00753f45a35e8b"));
    assert_eq!(areion.common.hash_provider.hash(b"abc").as_ref()[..8], hex!("15f78f49050f4782"));

    let md = |parts: [&[u8]; 2]| Areion512Md::digest(parts.concat()).0;
    let tag = areion.hkdf_provider.hmac_sign(&OkmBlock::new(&[0; 32]), b"abc");
    assert_eq!(tag.as_ref(), md([&[0x5c; 32], &md([&[0x36; 32], b"abc"])]));

    // Both suites share the record code; a unit test pins the padding of the longer nonce.
    let mut encrypter = rocca.aead_alg.encrypter([7; 32].into(), Iv::from([1; 12]));
    let message = OutboundPlainMessage {
        typ: ContentType::Handshake,
        version: ProtocolVersion::TLSv1_3,
        payload: b"abc"[..].into(),
    };
    let header = hex!("17 0303 0024");
    let (nonce, mut ciphertext) = (hex!("01010101 01010101 01010003").into(), *b"abc\x16");
    let cipher = RoccaS96::new(&[7; 32].into());
    let tag =
        cipher.encrypt_inout_detached(&nonce, &header, ciphertext.as_mut_slice().into()).unwrap();
    assert_eq!(
        encrypter.encrypt(message, 0x0102).unwrap().encode(),
        [&header[..], &ciphertext, &tag].concat()
    );
}
