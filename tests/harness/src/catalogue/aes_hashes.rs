use super::MESSAGE;
use crate::contracts::{assert_both_forms, digest};
use crate::{Algorithm, Case, Len, Shape, backends};
use aes_hashes::hazmat::CompressionFunction;
use aes_hashes::{
    AbreastDm, DaviesMeyer, Hirose, KnudsenPreneel, LaneStar, Lp231, Lp362, LuffaStar, Mdc2, Mjh,
    MjhDouble, Peyrin1, Peyrin2, Qpb, ShrimptonStam,
};
use aes_round::__internal::WithBackend;
use digest::common::hazmat::SerializableState;
use digest::{Digest, FixedOutputReset};
use reference::aes_hashes as model;
use rijndael256::__internal::NewOn;
use rijndael256::{
    BlockCipherDecrypt, BlockCipherEncrypt, Rijndael256, Rijndael256Key128, Rijndael256Key192,
};

/// The crates `aes-hashes` and `rijndael256`.
pub fn aes_hashes() -> Vec<Algorithm> {
    let inputs = |key| [("key", Len::Fixed(key)), ("input", Len::Fixed(32))];
    let encrypt = |c: &mut Case| c.set("output", reference::aes::encrypt(&c["key"], &c["input"]));
    let hashes = [
        construction::<AbreastDm, 1, 32, 16>("abreast_dm"),
        construction::<DaviesMeyer, 2, 32, 32>("dm"),
        construction::<Hirose, 3, 32, 16>("hirose"),
        construction::<KnudsenPreneel, 4, 64, 32>("knudsen_preneel"),
        construction::<LaneStar, 5, 32, 64>("lane"),
        construction::<Lp231, 6, 32, 32>("lp231"),
        construction::<Lp362, 7, 32, 16>("lp362"),
        construction::<LuffaStar, 8, 96, 32>("luffa"),
        construction::<Mdc2, 9, 32, 16>("mdc2"),
        construction::<Mjh, 10, 32, 16>("mjh"),
        construction::<MjhDouble, 11, 32, 32>("mjh_double"),
        construction::<Qpb, 12, 32, 16>("qpb"),
        construction::<Peyrin1, 13, 32, 16>("peyrin1"),
        construction::<Peyrin2, 14, 32, 32>("peyrin2"),
        construction::<ShrimptonStam, 15, 32, 32>("shrimpton_stam"),
    ];
    let ciphers = [
        Algorithm::new("aes-hashes/rijndael256", &inputs(32), encrypt, rijndael::<Rijndael256>),
        Algorithm::new(
            "aes-hashes/rijndael256_key192",
            &inputs(24),
            encrypt,
            rijndael::<Rijndael256Key192>,
        )
        .with_extra(&[]),
        Algorithm::new(
            "aes-hashes/rijndael256_key128",
            &inputs(16),
            encrypt,
            rijndael::<Rijndael256Key128>,
        )
        .with_extra(&[]),
    ];
    hashes.into_iter().flatten().chain(ciphers).collect()
}

fn construction<H, const ID: u8, const STATE: usize, const BLOCK: usize>(
    name: &str,
) -> [Algorithm; 2]
where
    H: CompressionFunction<STATE, BLOCK>
        + Digest
        + FixedOutputReset
        + SerializableState
        + WithBackend
        + 'static,
{
    let inputs = &[("state", Len::Fixed(STATE)), ("input", Len::Fixed(BLOCK))];
    let hash = |c: &mut Case| c.set("output", model::hash(ID, &c["input"]));
    let step = |c: &mut Case| c.set("output", model::compress(ID, &c["state"], &c["input"]));
    [
        Algorithm::new(&format!("aes-hashes/{name}"), MESSAGE, hash, digest::<H>),
        Algorithm::new(
            &format!("aes-hashes/{name}_compress"),
            inputs,
            step,
            compress::<H, STATE, BLOCK>,
        ),
    ]
}

fn compress<H: CompressionFunction<STATE, BLOCK>, const STATE: usize, const BLOCK: usize>(
    cases: &[Case],
    _: &Shape,
) {
    for case in cases {
        let mut state = case.array("state");
        H::compress(&mut state, &case.array("input"));
        assert_eq!(state, case["output"]);
        for backend in backends() {
            let mut state = case.array("state");
            H::compress_on(backend, &mut state, &[case.array("input")]);
            assert_eq!(state[..], case["output"], "{backend:?} {case:?}");
        }
    }
}

fn rijndael<C: NewOn + BlockCipherEncrypt + BlockCipherDecrypt>(cases: &[Case], shape: &Shape) {
    let Some(first) = cases.first() else { return };
    // A batch has one key, so it takes every input under the first.
    let inputs: Vec<_> = cases.iter().flat_map(|case| &case["input"]).copied().collect();
    let outputs: Vec<_> =
        inputs.chunks(32).flat_map(|x| reference::aes::encrypt(&first["key"], x)).collect();
    for backend in backends() {
        let keyed = |case: &Case| C::new_on(backend, case["key"].try_into().unwrap());
        for case in cases {
            let mut block = case["input"].try_into().unwrap();
            keyed(case).encrypt_block(&mut block);
            assert_eq!(block[..], case["output"], "{backend:?} {case:?}");
            keyed(case).decrypt_block(&mut block);
            assert_eq!(block[..], case["input"], "{backend:?} {case:?}");
        }
        let cipher = keyed(first);
        assert_both_forms(shape, &inputs, &outputs, backend, |buffer| {
            cipher.encrypt_blocks_inout(buffer.into_chunks().0)
        });
        assert_both_forms(shape, &outputs, &inputs, backend, |buffer| {
            cipher.decrypt_blocks_inout(buffer.into_chunks().0)
        });
    }
}
