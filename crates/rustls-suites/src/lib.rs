#![cfg_attr(target_os = "none", no_std)]
#![forbid(unsafe_code)]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![doc = include_str!("../README.md")]

extern crate alloc;

mod hash;
mod protection;
mod quic;
mod record;

pub use rustls;

use aes::{Aes128Enc, Aes256Enc};
use areion::{Areion256Opp, Areion512Md};
use hash::Hash;
use protection::Algorithm;
use quic::Packets;
use rocca::{Rocca2023, RoccaS96};
use rustls::crypto::hash::HashAlgorithm;
use rustls::crypto::{CipherSuiteCommon, tls13::HkdfUsingHmac};
use rustls::{CipherSuite, SupportedCipherSuite, Tls13CipherSuite};
use sha2::Sha384;

/// Rocca-S with SHA-384, at the private code point 0xFF52. Its tag is too long for QUIC.
pub static ROCCA_S_SHA384: SupportedCipherSuite = SupportedCipherSuite::Tls13(&Tls13CipherSuite {
    common: CipherSuiteCommon {
        suite: CipherSuite::Unknown(0xff52),
        hash_provider: &SHA_384,
        confidentiality_limit: RECORD_LIMIT,
    },
    hkdf_provider: &HkdfUsingHmac(&SHA_384),
    aead_alg: &Algorithm::<RoccaS96>::NEW,
    quic: None,
});

/// Rocca of 2023 with SHA-384, at the private code point 0xFF53. The suite to pick for QUIC.
pub static ROCCA_2023_SHA384: SupportedCipherSuite =
    SupportedCipherSuite::Tls13(&Tls13CipherSuite {
        common: CipherSuiteCommon {
            suite: CipherSuite::Unknown(0xff53),
            hash_provider: &SHA_384,
            confidentiality_limit: RECORD_LIMIT,
        },
        hkdf_provider: &HkdfUsingHmac(&SHA_384),
        aead_alg: &Algorithm::<Rocca2023>::NEW,
        quic: Some(&Packets::<Rocca2023, Aes256Enc>::NEW),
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
        aead_alg: &Algorithm::<Areion256Opp>::NEW,
        quic: Some(&Packets::<Areion256Opp, Aes128Enc>::NEW),
    });

/// How many records one key may protect. No cipher here has an analysed limit, so this is AES-GCM's.
const RECORD_LIMIT: u64 = 1 << 24;

static SHA_384: Hash<Sha384> = Hash::new(HashAlgorithm::SHA384);
// A private-use value. It is never sent, and keeps sessions from resuming under another hash.
static AREION_MD: Hash<Areion512Md> = Hash::new(HashAlgorithm::Unknown(0xe1));
