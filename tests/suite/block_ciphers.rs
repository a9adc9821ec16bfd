//! AES against the `aes` crate, and Rijndael-256 inside the `cbc` and `ctr` crates.

use aes_hashes::hazmat::CompressionFunction;
use cipher::block_padding::Pkcs7;
use cipher::{
    BlockCipherEncrypt, BlockModeDecrypt, BlockModeEncrypt, KeyInit, KeyIvInit, StreamCipher,
};
use hex_literal::hex;
use proptest::prelude::*;
use reference::aes::encrypt;
use reference::xor;
use rijndael256::{Rijndael256, Rijndael256Key128, Rijndael256Key192};

fn outside<C: BlockCipherEncrypt + KeyInit>(key: &[u8], x: &[u8]) -> Vec<u8> {
    let mut block = x.try_into().unwrap();
    C::new_from_slice(key).unwrap().encrypt_block(&mut block);
    block.to_vec()
}

proptest! {
    #![proptest_config(crate::proptest_config(64))]

    /// With a zero second half, the first half of MJH is `E(M, V1) + V1`.
    #[test]
    fn aes_agrees_with_the_aes_crate(key: [u8; 32], x: [u8; 16]) {
        let (short, long) = (outside::<aes::Aes128>(&key[..16], &x), outside::<aes::Aes256>(&key, &x));
        assert_eq!([&short, &long], [&encrypt(&key[..16], &x), &encrypt(&key, &x)]);
        assert_eq!(outside::<aes::Aes192>(&key[..24], &x), encrypt(&key[..24], &x));

        let mut states: [[u8; 32]; 2] = [[x, [0; 16]].concat().try_into().unwrap(); 2];
        aes_hashes::Mjh::compress(&mut states[0], key.first_chunk().unwrap());
        aes_hashes::MjhDouble::compress(&mut states[1], &key);
        assert_eq!(states.map(|state| xor(&state, &x)), [short, long]);
    }

    #[test]
    fn rijndael_works_in_cbc_and_ctr(key: [u8; 32], iv: [u8; 32], len in 0..2000_usize) {
        let message: Vec<_> = (0..len).map(|i| (i % 251) as u8).collect();
        let padded = [message.clone(), vec![32 - len as u8 % 32; 32 - len % 32]].concat();
        let mut expected = iv.to_vec();
        for block in padded.chunks(32) {
            expected.extend(encrypt(&key, &xor(block, &expected[expected.len() - 32..])));
        }
        let sealed = cbc::Encryptor::<Rijndael256>::new(&key.into(), &iv.into()).encrypt_padded_vec::<Pkcs7>(&message);
        assert_eq!(sealed, expected[32..]);
        let opened = cbc::Decryptor::<Rijndael256>::new(&key.into(), &iv.into()).decrypt_padded_vec::<Pkcs7>(&sealed);
        assert_eq!(opened.unwrap(), message);

        let first = u128::from_be_bytes(iv[16..].try_into().unwrap());
        let stream = (0..63).flat_map(|n| encrypt(&key, &[&iv[..16], &first.wrapping_add(n).to_be_bytes()].concat()));
        let mut buffer = message.clone();
        ctr::Ctr128BE::<Rijndael256>::new(&key.into(), &iv.into()).apply_keystream(&mut buffer);
        assert_eq!(buffer, xor(&message, &stream.collect::<Vec<_>>()));
    }
}

#[test]
fn rijndael_passes_the_dev_check() {
    let ciphertext = encrypt(&[1; 32], &[2; 32]).leak();
    let vector =
        cipher::dev::block_cipher::TestVector { key: &[1; 32], plaintext: &[2; 32], ciphertext };
    cipher::dev::block_cipher::encrypt_decrypt_test::<Rijndael256>(&vector).unwrap();
}

/// The values of libmcrypt 2.5.8, for a zero key and block.
#[test]
fn shorter_keys_give_the_blocks_of_mcrypt() {
    let key128 = hex!("a693b288df7dae5b1757640276439230db77c4cd7a871e24d6162e54af434891");
    let key192 = hex!("f927363ef5b3b4984a9eb9109844152ec167f08102644e3f9028070433df9f2a");
    assert_eq!(outside::<Rijndael256Key128>(&[0; 16], &[0; 32]), key128);
    assert_eq!(outside::<Rijndael256Key192>(&[0; 24], &[0; 32]), key192);
    assert_eq!([encrypt(&[0; 16], &[0; 32]), encrypt(&[0; 24], &[0; 32])], [key128, key192]);
}
