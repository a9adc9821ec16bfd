//! Inputs whose length overflows 32 bits, as bytes or as bits. `.ci/targets i686` runs these.

use aead::{AeadInOut, KeyInit};
use areion::{Areion512Md, Areion512MdLen32, Digest};
use digest::common::hazmat::SerializableState;
use hex_literal::hex;
use reference::rocca::{Edition, encrypt};

fn repeated<H: Digest>(piece: &[u8], times: usize) -> H {
    (0..times).fold(H::new(), |hasher, _| hasher.chain_update(piece))
}

#[test]
#[ignore = "takes 512 MiB"]
fn associated_data_of_2_to_the_32_bits() {
    let ad = vec![0; (1 << 29) + 1];
    let (cipher, nonce) = (rocca::RoccaS::new(&[1; 32].into()), [2; 16].into());
    let (_, expected) = encrypt(Edition::RoccaS, &[1; 32], &[2; 16], &ad, b"");
    assert_eq!(
        cipher.encrypt_inout_detached(&nonce, &ad, [].as_mut_slice().into()).unwrap()[..],
        expected
    );

    let mut encryptor = cipher.encryptor(&nonce);
    encryptor.update_associated_data(&ad).unwrap();
    assert_eq!(encryptor.into_message().finalize()[..], expected);

    let mut tags = [Default::default(); 4];
    let packets = tags.each_mut().map(|tag| rocca::Packet::new(&cipher, &nonce, &ad, &mut [], tag));
    rocca::AeadBatch::encrypt_batch(packets).unwrap();
    assert!(tags.iter().all(|tag| tag[..] == expected));

    let mut digests = [Default::default(); 2];
    <Areion512Md as areion::DigestMany>::digest_many(&[&ad[1..], b""], &mut digests).unwrap();
    assert_eq!(
        digests[0],
        hex!("7bf2af9038d3cdf20df42f2736f4f69b 477ae674914ef305dee4da4a416dda55")
    );
    assert_eq!(Areion512MdLen32::digest(&ad[1..])[..4], hex!("55f6da76"));
}

/// The model is too slow for the whole stream, so it takes over for the block with the length.
#[test]
#[ignore = "hashes over 4 GiB"]
fn a_stream_of_over_4_gib() {
    let hasher: Areion512Md = repeated(&vec![0; 1 << 20], 4097);
    let mut block = [0; 64];
    (block[0], block[27], block[29]) = (0x80, 0x08, 0x80);
    block[32..].copy_from_slice(&hasher.serialize()[..32]);
    assert_eq!(
        hasher.finalize()[..],
        reference::modes::davies_meyer(reference::areion::areion512::<false>, &block)
    );
}

#[test]
#[ignore = "hashes 1 GiB"]
fn the_swifftx_counter_passes_32_bits() {
    let hasher: swifftx::Swifftx256 =
        repeated(b"abcdefghbcdefghicdefghijdefghijkefghijklfghijklmghijklmnhijklmno", 1 << 24);
    assert_eq!(
        hasher.finalize(),
        hex!("c72cd837a7e00fea7863a62dc86f29e1 8504ab420cb4d3f6a645c042d254acd7")
    );
}
