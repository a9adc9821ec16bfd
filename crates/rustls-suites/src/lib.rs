#![forbid(unsafe_code)]
#![doc = include_str!("../README.md")]

mod hash;
mod record;

pub use rustls;

use areion::{Areion256Opp, Areion512Md};
use hash::Hash;
use record::Records;
use rocca::RoccaS96;
use rustls::crypto::hash::HashAlgorithm;
use rustls::crypto::{CipherSuiteCommon, tls13::HkdfUsingHmac};
use rustls::{CipherSuite, SupportedCipherSuite, Tls13CipherSuite};
use sha2::Sha384;

/// Rocca-S with SHA-384, at the private code point 0xFF52.
pub static ROCCA_S_SHA384: SupportedCipherSuite = SupportedCipherSuite::Tls13(&Tls13CipherSuite {
    common: CipherSuiteCommon {
        suite: CipherSuite::Unknown(0xff52),
        hash_provider: &SHA_384,
        confidentiality_limit: RECORD_LIMIT,
    },
    hkdf_provider: &HkdfUsingHmac(&SHA_384),
    aead_alg: &Records::<RoccaS96>::NEW,
    quic: None,
});

/// Areion-256-OPP with Areion512-MD, at the private code point 0xFF41.
pub static AREION_OPP_AREION_MD: SupportedCipherSuite =
    SupportedCipherSuite::Tls13(&Tls13CipherSuite {
        common: CipherSuiteCommon {
            suite: CipherSuite::Unknown(0xff41),
            hash_provider: &AREION_MD,
            confidentiality_limit: RECORD_LIMIT,
        },
        hkdf_provider: &HkdfUsingHmac(&AREION_MD),
        aead_alg: &Records::<Areion256Opp>::NEW,
        quic: None,
    });

/// That of AES-GCM, since neither cipher has an analysed limit of its own.
const RECORD_LIMIT: u64 = 1 << 24;

static SHA_384: Hash<Sha384> = Hash::new(HashAlgorithm::SHA384);
// A private-use value. It is never sent, and keeps sessions from resuming under another hash.
static AREION_MD: Hash<Areion512Md> = Hash::new(HashAlgorithm::Unknown(0xe1));
