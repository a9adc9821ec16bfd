//! Known answers from outside this project, through the calls that users write.

use aead::{Aead, KeyInit, Payload};
use areion::{Areion512Md, Areion512MdLen32, Digest, FixedHash, Permutation, tches};
use hex_literal::hex;
use std::array::from_fn;

fn counting<const N: usize>() -> [u8; N] {
    from_fn(|i| i as u8)
}

#[test]
fn areion_appendix_b() {
    let permuted = hex!("7353ec51d49fad89eecb5bef1ea0e476 ed6cdcddaf34620d013dccf2a226f457");
    let mut state = counting();
    tches::Areion256::permute(&mut state);
    assert_eq!(state, permuted);
    tches::Areion256::invert(&mut state);
    assert_eq!(state, counting());

    let mut states = [counting(); 3];
    tches::Areion256::permute_many(&mut states);
    assert_eq!(states, [permuted; 3]);
    tches::Areion256::invert_many(&mut states);
    assert_eq!(states, [counting(); 3]);

    let hash = hex!("b2db56231ebf3ef9ec2ea17b9651a62e 190b4d0c6cc103c8c1aaa6d3d0dfdb98");
    assert_eq!(tches::Areion512Dm::hash(&counting()), hash);
    let mut hashes = [[0; 32]; 3];
    tches::Areion512Dm::hash_many(&[counting(); 3], &mut hashes).unwrap();
    assert_eq!(hashes, [hash; 3]);
}

#[test]
fn areion512_md() {
    assert_eq!(
        Areion512Md::digest(b""),
        hex!("a95c7b924ef1d6487d3f44059b2703ec 2c99319f31eae474131353e9f39408ff")
    );
    assert_eq!(
        Areion512Md::digest(b"abc"),
        hex!("15f78f49050f4782fb50dbba5e85c6e4 41af5a43786b934efc7a13f1a788bca4")
    );
    assert_eq!(
        Areion512Md::digest([0; 24]),
        hex!("999265f4ab1b8860559e7d1e558b4b6b a563ce679f98b2d0921e49c8c23d3396")
    );
    assert_eq!(Areion512MdLen32::digest([0; 24])[..4], hex!("bed48841"));
}

/// From the test vectors that the designers publish with their code, `gmo-ierae/low-latency-crypto-areion`.
#[test]
fn areion_opp_as_the_designers_code() {
    fn start_and_tag<A: Aead + KeyInit>(msg: &[u8]) -> Vec<u8> {
        let cipher = A::new_from_slice(&counting::<16>()).unwrap();
        let nonce = hex!("f0e0d0c0b0a090807060504030201000");
        let payload = Payload { msg, aad: &counting::<16>() };
        let sealed = cipher.encrypt(nonce[..].try_into().unwrap(), payload).unwrap();
        [&sealed[..8], &sealed[msg.len()..]].concat()
    }
    assert_eq!(
        start_and_tag::<areion::Areion256Opp>(&counting::<32>()),
        hex!("cf48be2e80f81e74 e84ab7944ee19fc5606fd3928828b407")
    );
    assert_eq!(
        start_and_tag::<areion::Areion512Opp>(&counting::<64>()),
        hex!("262a9461b82d308d 2b85becccb0fb125963148386e0a5ce9")
    );
}

/// The first known answer for NIST that the designers' code, `sphincs/sphincsplus`, gives.
#[test]
fn sphincs_as_the_designers_code() {
    let seed = hex!(
        "7c9935a0b07694aa0c6d10e4db6b1add 2fd81a25ccb148032dcd739936737f2d
         b505d7cfad1b497499323c8686325e47"
    );
    let key =
        sphincs_haraka::SigningKey::<sphincs_haraka::Haraka128fSimple>::from_seed(&seed).unwrap();
    assert_eq!(key.as_ref().to_bytes()[16..], hex!("941e98f5c5379365de8384930c2a4e77"));
    let message = hex!("d81c4d8d734fcbfbeade3d3f8a039faa 2a2c9957e835ad55b22e75bf57bb556a c8");
    let signature = key.sign_with_randomness(&message, &hex!("33b3c07507e4201748494d832b6ee2a6"));
    assert_eq!(
        sha2::Sha256::digest(signature.unwrap()),
        hex!("0396c83fb6ac07c56ffa9b8783e92268 c169c43957d927fca05636cc92597637")
    );
}

#[test]
fn the_editions_of_rocca_differ_as_published() {
    fn starts<A: Aead + KeyInit>() -> Vec<u8> {
        let cipher = A::new_from_slice(&[[0x11; 16], [0x22; 16]].concat()).unwrap();
        let payload = Payload { msg: &counting::<64>(), aad: &counting::<0x92>()[0x80..] };
        let sealed = cipher.encrypt([0x44; 16][..].try_into().unwrap(), payload).unwrap();
        [&sealed[..8], &sealed[64..72]].concat()
    }
    assert_eq!(starts::<rocca::Rocca2021>(), hex!("348b6f6efad807d2 a9f2069456559de3"));
    assert_eq!(starts::<rocca::Rocca2023>(), hex!("ba268a729ee36f8f ff0ea4fb481580c8"));
    assert_eq!(starts::<rocca::RoccaS>(), hex!("e28d9f86288f7711 e16bae2feff540be"));
}

#[test]
fn haraka_appendix_b() {
    let expected = hex!("8027ccb87949774b78d0545fb72bf70c 695c2a0923cbd47bba1159efbf2b2c1c");
    assert_eq!(haraka::Haraka256::hash(&counting()), expected);
    let expected = hex!("be7f723b4e80a99813b292287f306f62 5a6d57331cae5f34dd9277b0945be2aa");
    assert_eq!(haraka::Haraka512::hash(&counting()), expected);
}

#[test]
fn simpira_counts_from_one() {
    let expected = hex!("6b95ca7d8cda46cf97ab4430a8ef27c6 31b464a6ed106a553e30a83ba08c14c2");
    assert_eq!(simpira::Simpira256Dm::hash(&[0; 32]), expected);
}

#[test]
fn haraka_takes_the_constants_of_the_caller() {
    use aes_round::__internal::WithBackend;
    use haraka::{ExtendableOutput, Seeded};
    use reference::haraka::Haraka;
    let input: [u8; 64] = from_fn(|i| i as u8);
    for model in [Haraka::standard(5), Haraka::seeded(b"any others")] {
        for backend in harness::backends() {
            let constants = from_fn(|i| model.constants[i].0);
            let (ours, mut output) =
                (Seeded::from_constants(&constants).with_backend(backend), [0; 50]);
            assert_eq!(ours.haraka256(input.first_chunk().unwrap())[..], model.hash(&input[..32]));
            assert_eq!(ours.haraka512(&input)[..], model.hash(&input));
            ours.xof().finalize_xof_into(&mut output);
            assert_eq!(output[..], model.sponge(b"", 50));
        }
    }
}
