//! A record opens only if it arrives as it was sealed, and any other bytes stay as they were.
#![no_main]

use rustls_suites::rustls::crypto::cipher::{InboundOpaqueMessage, OutboundPlainMessage};
use rustls_suites::rustls::internal::{derive_traffic_iv, derive_traffic_key};
use rustls_suites::rustls::{ContentType, ProtocolVersion};

libfuzzer_sys::fuzz_target!(|input: (bool, u64, bool, u16, [u8; 2], &[u8])| {
    let (areion, seq, replay, cut, [index, flip], plaintext) = input;
    let suite =
        if areion { rustls_suites::AREION_OPP_AREION_MD } else { rustls_suites::ROCCA_S_SHA384 };
    let suite = suite.tls13().unwrap();
    let secret = suite.hkdf_provider.extract_from_zero_ikm(None);
    let key = || derive_traffic_key(&*secret, suite.aead_alg);
    let iv = || derive_traffic_iv(&*secret);

    let (typ, version) = (ContentType::ApplicationData, ProtocolVersion::TLSv1_2);
    let message = OutboundPlainMessage { typ, version, payload: plaintext.into() };
    let sealed =
        suite.aead_alg.encrypter(key(), iv()).encrypt(message, seq).unwrap().encode().split_off(5);

    let mut received = sealed[..sealed.len().min(cut.into())].to_vec();
    if let Some(byte) = received.get_mut(usize::from(index)) {
        *byte ^= flip;
    }
    let (intact, before) = (received == sealed && !replay, received.clone());
    let record = InboundOpaqueMessage::new(typ, version, &mut received);
    match suite.aead_alg.decrypter(key(), iv()).decrypt(record, seq.wrapping_add(replay.into())) {
        Ok(opened) => assert!(intact && opened.payload == plaintext),
        Err(_) => assert!(!intact && received == before),
    }
});
