//! The other libraries, each checked against a known answer before it is timed.

mod aegis;
mod gcm;
#[cfg(feature = "ipsec-mb")]
pub mod ipsec_mb;

use crate::native::NATIVE;
use calls::sealer::{Buffer, NewSealer, Sealer, rust_crypto};
use sha2::{Digest, Sha256};

/// A name for some rows, of which the fastest counts.
pub type Rivals = (&'static str, &'static [&'static str]);

const AWS_LC: &str = "aws-lc-rs AES-256-GCM";
const RING: &str = "ring AES-256-GCM";
const AES_GCM: &str = "aes-gcm AES-256-GCM, native build";
const IPSEC_MB: &str = "ipsec-mb AES-256-GCM";
const HIAE: &str = "hiae, native build";
const REGISTRY_ROCCA: &str = "rocca 0.3, native build";
const X1: &str = "AEGIS-256";
const X2: &str = "AEGIS-256X2";
const X4: &str = "AEGIS-256X4";
const X2_CRATE: &str = "AEGIS-256X2, the crate's Encryptor";
const X4_CRATE: &str = "AEGIS-256X4, the crate's Encryptor";
const X2_COPY: &str = "AEGIS-256X2, a copy and the crate's call";
const X4_COPY: &str = "AEGIS-256X4, a copy and the crate's call";

pub const GCM: Rivals = ("the best GCM", &[AWS_LC, RING, AES_GCM, IPSEC_MB]);
pub const RING_GCM: Rivals = ("ring", &[RING]);
pub const GCM_CRATES: Rivals = ("the best GCM crate", &[AWS_LC, RING, AES_GCM]);
pub const AEGIS_256X: Rivals = ("the best AEGIS-256X", &[X2, X4, X2_CRATE, X4_CRATE]);
pub const AEGIS_128X: Rivals = ("the best AEGIS-128X", &["AEGIS-128X2", "AEGIS-128X4"]);
pub const KEYS_256: Rivals = (
    "the best 256-bit key",
    &[AWS_LC, RING, AES_GCM, IPSEC_MB, HIAE, REGISTRY_ROCCA, X1, X2, X4, X2_CRATE, X4_CRATE],
);
/// What safe Rust can call from one buffer to another, with no compiler flags.
pub const CRATES_256: Rivals =
    ("the best crate with a 256-bit key", &[AWS_LC, RING, X2_CRATE, X4_CRATE, X2_COPY, X4_COPY]);

#[derive(Clone, Copy)]
pub struct Cipher {
    pub name: &'static str,
    pub new: NewSealer,
    in_place: bool,
}

impl Cipher {
    pub fn new(name: &'static str, new: NewSealer) -> Self {
        Self { name, new, in_place: name != HIAE }
    }

    pub fn rocca_s(name: &'static str) -> Self {
        Self::new(name, rust_crypto::<rocca::RoccaS>)
    }

    /// `message` in place, or to the start of `spare` for the one cipher that needs that.
    pub fn buffer<'a>(&self, message: &'a mut [u8], spare: &'a mut [u8]) -> Buffer<'a> {
        if self.in_place {
            return message.into();
        }
        Buffer::new(message, &mut spare[..message.len()]).unwrap()
    }

    /// Panics unless it gives the `known` start of SHA-256 over its ciphertext and tag.
    fn checked(self, known: u64) -> Self {
        let message: Vec<_> = (0..3001).map(|i| (i % 251) as u8).collect();
        let (sealer, mut sealed, mut tag) = ((self.new)(1), vec![0; message.len()], [0; 32]);
        sealer.seal(Buffer::new(&message, &mut sealed).unwrap(), &mut tag);
        let digest = Sha256::new_with_prefix(&sealed).chain_update(tag).finalize();
        let answer = u64::from_be_bytes(*digest.first_chunk().unwrap());
        assert_eq!(answer, known, "{} gives other bytes", self.name);

        let opens = |sealer: &dyn Sealer| {
            let mut opened = vec![0; message.len()];
            sealer.open(Buffer::new(&sealed, &mut opened).unwrap(), &tag).then_some(opened)
        };
        assert!(opens(&*sealer) == Some(message.clone()), "{} does not decrypt", self.name);
        assert!(opens(&*(self.new)(2)).is_none(), "{} accepts a forgery", self.name);
        self
    }
}

/// Every rival AEAD that this run has.
///
/// The known answers are those of `aes-gcm`, of `aegis` in pure Rust, of `hiae` without AES
/// instructions, and of our Rocca-S.
pub fn aeads() -> Vec<Cipher> {
    const GCM: u64 = 0x5e0d396b_d379c6c2;
    let mut all: Vec<(_, NewSealer, _)> = vec![
        (AWS_LC, gcm::aws_lc, GCM),
        (RING, gcm::ring, GCM),
        #[cfg(feature = "ipsec-mb")]
        (IPSEC_MB, ipsec_mb::gcm, GCM),
        (X1, aegis::aegis256, 0x50ada8dc_f9a12e89),
        (X2, aegis::aegis256x2, AEGIS_256X2),
        (X4, aegis::aegis256x4, AEGIS_256X4),
        (AEGIS_128X.1[0], aegis::aegis128x2, 0x12223f38_03018af9),
        (AEGIS_128X.1[1], aegis::aegis128x4, 0xffddbf32_35880710),
    ];
    if let Some(native) = &*NATIVE {
        all.extend([
            (AES_GCM, native.aes_gcm, GCM),
            (HIAE, native.hiae, 0x90a9fe41_6785e274),
            (REGISTRY_ROCCA, native.registry_rocca, 0x5f31897a_1278ebc3),
        ]);
    }
    all.into_iter().map(|(name, new, known)| Cipher::new(name, new).checked(known)).collect()
}

const AEGIS_256X2: u64 = 0x992c6115_df5b0ba9;
const AEGIS_256X4: u64 = 0x7db2fd4f_d7f933b0;

/// [`aeads`], and the two ways in which the crate `aegis` reaches a second buffer.
pub fn aeads_for_two_buffers() -> Vec<Cipher> {
    let crates = [
        Cipher::new(X2_CRATE, aegis::crate_256x2::<false>).checked(AEGIS_256X2),
        Cipher::new(X2_COPY, aegis::crate_256x2::<true>).checked(AEGIS_256X2),
        Cipher::new(X4_CRATE, aegis::crate_256x4::<false>).checked(AEGIS_256X4),
        Cipher::new(X4_COPY, aegis::crate_256x4::<true>).checked(AEGIS_256X4),
    ];
    [aeads(), crates.into()].concat()
}

pub const SHA_256_IN_LANES: &str = "ipsec-mb SHA-256, in lanes";
pub const HASHTREE: &str = "hashtree-rs SHA-256, of 64-byte nodes";
pub const BLAKE3: Rivals = ("blake3", &["blake3"]);
pub const SHA_256: Rivals = (
    "the best SHA-256",
    &["sha2 SHA-256", "ring SHA-256", "aws-lc-rs SHA-256", SHA_256_IN_LANES, HASHTREE],
);

pub type Hash = fn(&[u8]) -> [u8; 32];

/// The crates that have SHA-256, which must agree. Without SHA instructions, `sha2` is the slowest.
pub fn sha_256s() -> [(&'static str, Hash); 3] {
    use aws_lc_rs::digest as aws;
    use ring::digest as ring;
    let all: [Hash; 3] = [
        |message| Sha256::digest(message).0,
        |message| ring::digest(&ring::SHA256, message).as_ref().try_into().unwrap(),
        |message| aws::digest(&aws::SHA256, message).as_ref().try_into().unwrap(),
    ];
    assert!(all.iter().all(|hash| hash(&[7; 3001]) == all[0](&[7; 3001])));
    std::array::from_fn(|i| (SHA_256.1[i], all[i]))
}

/// SHA-256 of each 64 bytes of its input, which must agree with `sha2`.
pub fn hashtree() -> fn(&[u8], &mut [u8]) {
    hashtree_rs::init();
    let hash =
        |nodes: &[u8], digests: &mut [u8]| hashtree_rs::hash(digests, nodes, nodes.len() / 64);
    let (nodes, mut digests): (Vec<_>, _) =
        ((0..64 * 37).map(|i| (i % 251) as u8).collect(), [0; 32 * 37]);
    hash(&nodes, &mut digests);
    assert!(nodes.chunks(64).flat_map(Sha256::digest).eq(digests));
    hash
}

/// BLAKE3, whose wide code must agree with its code for one chunk at a time.
pub fn blake3() -> Hash {
    let mut in_pieces = blake3::Hasher::new();
    (0..200).for_each(|_| _ = in_pieces.update(&[7; 100]));
    assert_eq!(blake3::hash(&[7; 20000]), in_pieces.finalize());
    assert!(blake3::hash(b"abc").to_hex().starts_with("6437b3ac38465133"));
    |message| blake3::hash(message).into()
}
