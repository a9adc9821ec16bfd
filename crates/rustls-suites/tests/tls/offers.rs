//! What the tests of both QUIC stacks share.

use rustls::crypto::CipherSuiteCommon;
use rustls::crypto::cipher::{AeadKey, Iv};
use rustls::quic::{Algorithm, HeaderProtectionKey, PacketKey, Suite};
use rustls::{CipherSuite, SupportedCipherSuite, Tls13CipherSuite};
use rustls_suites::{AREION_OPP_AREION_MD, ROCCA_2023_SHA384};
use std::time::Duration;

pub(crate) fn suites() -> [SupportedCipherSuite; 2] {
    [ROCCA_2023_SHA384, AREION_OPP_AREION_MD]
}

pub(crate) fn standard(id: CipherSuite) -> SupportedCipherSuite {
    *crate::pair::standard_suites().iter().find(|suite| suite.suite() == id).unwrap()
}

pub(crate) fn quic_suite(suite: SupportedCipherSuite) -> Suite {
    suite.tls13().unwrap().quic_suite().unwrap()
}

struct Unusable;

impl Algorithm for Unusable {
    fn packet_key(&self, _: AeadKey, _: Iv) -> Box<dyn PacketKey> {
        panic!("AES was negotiated")
    }

    fn header_protection_key(&self, _: AeadKey) -> Box<dyn HeaderProtectionKey> {
        panic!("AES was negotiated")
    }

    fn aead_key_len(&self) -> usize {
        16
    }
}

/// An offer in which only `suite` works. Recent rustls insists that QUIC lists AES-128-GCM too.
pub(crate) fn only(suite: SupportedCipherSuite) -> Vec<SupportedCipherSuite> {
    let aes = standard(CipherSuite::TLS13_AES_128_GCM_SHA256).tls13().unwrap();
    let common = CipherSuiteCommon { ..aes.common };
    let unusable = Tls13CipherSuite { common, quic: Some(&Unusable), ..*aes };
    vec![suite, SupportedCipherSuite::Tls13(Box::leak(unusable.into()))]
}

pub(crate) fn run(test: impl Future<Output = ()>) {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    runtime.block_on(async { tokio::time::timeout(Duration::from_secs(120), test).await }).unwrap();
}
