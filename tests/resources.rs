//! No call uses the heap, and each fits a 64 KiB stack.
//!
//! Stack use peaks in unoptimized code, so `.ci/stack` runs these tests in such builds too.

use aead::{AeadInOut, KeyInit};
use aes_round::__internal::{Backend, WithBackend};
use areion::{FixedHash, Permutation};
use digest::Digest;
use sphincs_haraka::{ParameterSet, Signature, Signer, Verifier};
use std::hint::black_box;

const STACK: usize = 64 * 1024;

fn assert_frugal(stack: usize, calls: fn(Backend)) {
    assert_frugal_on(harness::backends(), stack, calls);
}

fn assert_frugal_on<B: Copy + Send + std::fmt::Debug + 'static>(
    backends: Vec<B>,
    stack: usize,
    calls: fn(B),
) {
    for backend in backends {
        let thread = std::thread::Builder::new().stack_size(stack);
        let heap = thread.spawn(move || allocation_counter::measure(|| calls(backend)));
        assert_eq!(heap.unwrap().join().unwrap().count_total, 0, "{backend:?}");
    }
}

/// Enough for a full group, a single register and a single lane on every backend.
const BATCH: usize = 39;

fn permutation<P: Permutation<N>, const N: usize>(backend: Backend) {
    let mut states = [[1; N]; BATCH];
    P::permute_many_on(backend, &mut states);
    P::invert_on(backend, &mut states[0]);
    P::permute_on(backend, &mut states[0]);
    P::invert_many_on(backend, &mut states);
    assert!(states.iter().all(|state| *state == [1; N]));
}

fn fixed_hash<H: FixedHash<N>, const N: usize>(backend: Backend) {
    let mut hashes = [[0; 32]; BATCH];
    H::hash_many_on(backend, &[[1; N]; BATCH], &mut hashes).unwrap();
    assert_eq!(hashes[BATCH - 1], H::hash_on(backend, &[1; N]));
}

fn digest<H: Digest + WithBackend>(backend: Backend) {
    black_box(H::new().with_backend(backend).chain_update([1; 1000]).finalize());
}

fn aead<A: AeadInOut + KeyInit + WithBackend>(backend: Backend) {
    let (cipher, nonce) = (A::new(&Default::default()).with_backend(backend), Default::default());
    let (ad, buffer) = (&[1; 2500], &mut [2; 2500][..]);
    let tag = cipher.encrypt_inout_detached(&nonce, ad, buffer.into()).unwrap();
    assert!(cipher.decrypt_inout_detached(&nonce, b"", buffer.into(), &tag).is_err());
    assert!(cipher.decrypt_inout_detached(&nonce, ad, buffer.into(), &tag).is_ok());
}

fn digest_many<H: areion::DigestMany>(backend: Backend) {
    let messages: [_; BATCH] = std::array::from_fn(|i| &[1; 400][..i * 10]);
    let mut digests = [Default::default(); BATCH];
    H::digest_many_on(backend, &messages, &mut digests).unwrap();
    assert_eq!(digests[7], H::new().with_backend(backend).chain_update(messages[7]).finalize());
}

fn datagrams<A: rocca::AeadBatch + WithBackend>(backend: Backend) {
    let (cipher, nonce) = (A::new(&Default::default()).with_backend(backend), Default::default());
    let mut storage = [[0; 150]; BATCH];
    let packet = |(i, bytes)| rocca::Packet::from_datagram(&cipher, &nonce, bytes, i);
    A::encrypt_batch(storage.iter_mut().map(|bytes| &mut bytes[..]).enumerate().map(packet))
        .unwrap();
    let packet = |(i, bytes)| rocca::Packet::from_datagram(&cipher, &nonce, bytes, i);
    let results =
        A::decrypt_batch(storage.iter_mut().map(|bytes| &mut bytes[..]).enumerate().map(packet));
    assert_eq!(results.flatten().count(), BATCH);
}

fn packets<A: rocca::AeadMany + WithBackend>(backend: Backend) {
    let (cipher, nonce) = (A::new(&Default::default()).with_backend(backend), Default::default());
    let mut storage: [_; 15] = std::array::from_fn(|i| (i, [0; 150], Default::default()));
    for batch in [A::encrypt_many, A::decrypt_many] {
        let mut packets = storage.each_mut().map(|(i, buffer, tag)| {
            rocca::Packet::new(&cipher, &nonce, &[1; 90][..*i * 6], &mut buffer[..*i * 10], tag)
        });
        batch(&mut packets).unwrap();
    }
    let mut encryptor = rocca::Encryptor::new(&cipher, &nonce).into_message();
    encryptor.encrypt(&mut [0; 300]).unwrap();
    black_box(encryptor.finalize());
}

#[test]
fn areion() {
    assert_frugal(STACK, |backend| {
        permutation::<areion::Areion256, 32>(backend);
        permutation::<areion::Areion512, 64>(backend);
        permutation::<areion::tches::Areion256, 32>(backend);
        permutation::<areion::tches::Areion512, 64>(backend);
        fixed_hash::<areion::Areion256Dm, 32>(backend);
        fixed_hash::<areion::Areion512Dm, 64>(backend);
        digest_many::<areion::Areion512Md>(backend);
        aead::<areion::Areion256Opp>(backend);
        aead::<areion::Areion512Opp>(backend);
        datagrams::<areion::Areion256Opp>(backend);
        datagrams::<areion::Areion512Opp>(backend);
        digest::<areion::Areion512MdLen32>(backend);
    });
}

#[test]
fn rocca() {
    assert_frugal(STACK, |backend| {
        aead::<rocca::RoccaS>(backend);
        aead::<rocca::RoccaS96>(backend);
        aead::<rocca::Rocca2023>(backend);
        aead::<rocca::Rocca2021>(backend);
        datagrams::<rocca::RoccaS>(backend);
        packets::<rocca::RoccaS>(backend);
        packets::<rocca::Rocca2023>(backend);
        let stream =
            <rocca::RoccaSStream as rocca::KeyIvInit>::new(&[1; 32].into(), &[2; 16].into());
        rocca::StreamCipher::apply_keystream(&mut stream.with_backend(backend), &mut [0; 300]);
    });
}

#[test]
fn haraka_and_simpira() {
    assert_frugal(STACK, |backend| {
        permutation::<haraka::Pi256R6, 32>(backend);
        permutation::<haraka::Pi512R6, 64>(backend);
        permutation::<simpira::Simpira256, 32>(backend);
        permutation::<simpira::Simpira512, 64>(backend);
        fixed_hash::<haraka::Haraka256, 32>(backend);
        fixed_hash::<haraka::Haraka512, 64>(backend);
        fixed_hash::<simpira::Simpira256Dm, 32>(backend);
        fixed_hash::<simpira::Simpira512Dm, 64>(backend);
        digest_many::<haraka::Haraka512Md>(backend);
        digest_many::<simpira::Simpira512Md>(backend);
        let xof = haraka::Seeded::new(b"seed").with_backend(backend).xof();
        digest::ExtendableOutput::finalize_xof_into(xof, &mut [0; 100]);
    });
}

fn signature<P: ParameterSet>() {
    assert_frugal(STACK + size_of::<Signature<P>>(), |backend| {
        let seed = &[1; 96][..size_of::<P::PublicKeyBytes>() / 2 * 3];
        let key = sphincs_haraka::__internal::from_seed_on::<P>(backend, seed);
        let signature = key.sign(b"message");
        assert!(key.as_ref().verify(b"message", &signature).is_ok());
    });
}

/// The largest signature with each size of working memory.
#[test]
fn signatures() {
    signature::<sphincs_haraka::Haraka256sSimple>();
    signature::<sphincs_haraka::Haraka256fRobust>();
}

#[test]
fn swifftx() {
    use swifftx::__internal::{WithBackend, swifft_signed_on};
    use swifftx::swifft::{Element, Key};
    assert_frugal_on(harness::swifftx_backends(), STACK, |backend| {
        black_box(
            swifftx::Swifftx512::new().with_backend(backend).chain_update([1; 400]).finalize(),
        );
    });
    assert_frugal_on(harness::swifftx_backends(), STACK, |backend| {
        let key = Key::new(&[[Element::from(1); 64]; 32]);
        black_box(swifft_signed_on(backend, &key, &[1; 256], &[3; 256]));
    });
}

#[test]
fn aes_hashes_and_rijndael() {
    assert_frugal(STACK, |backend| {
        digest::<aes_hashes::AbreastDm>(backend);
        digest::<aes_hashes::DaviesMeyer>(backend);
        digest::<aes_hashes::Hirose>(backend);
        digest::<aes_hashes::KnudsenPreneel>(backend);
        digest::<aes_hashes::LaneStar>(backend);
        digest::<aes_hashes::Lp231>(backend);
        digest::<aes_hashes::Lp362>(backend);
        digest::<aes_hashes::LuffaStar>(backend);
        digest::<aes_hashes::Mdc2>(backend);
        digest::<aes_hashes::Mjh>(backend);
        digest::<aes_hashes::MjhDouble>(backend);
        digest::<aes_hashes::Qpb>(backend);
        digest::<aes_hashes::Peyrin1>(backend);
        digest::<aes_hashes::Peyrin2>(backend);
        digest::<aes_hashes::ShrimptonStam>(backend);
        let (cipher, blocks) =
            (rijndael256::__internal::new_on(backend, &[1; 32]), &mut [Default::default(); BATCH]);
        cipher::BlockCipherEncrypt::encrypt_blocks(&cipher, blocks);
        cipher::BlockCipherDecrypt::decrypt_blocks(&cipher, blocks);
    });
}
