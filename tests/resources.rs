//! Only streams and files use the heap, within limits, and each call fits the stack that `docs/compatibility.md` gives.
//!
//! Stack use peaks in unoptimized code, so `.ci/resources` runs these tests in such builds too. It builds
//! them as a user's program, without the harness.

#[path = "harness/src/backends.rs"]
#[allow(unreachable_pub)]
mod backends;
mod list;

use aead_batch::__internal::{OpenBuffer, SealBuffer, Span, StreamKey};
use aes_round::__internal::{Backend, Wiped, WithBackend};
use areion::{AeadInOut, Digest, FixedHash, KeyInit, Permutation};
use rijndael256::cipher::Array;
use rijndael256::{BlockCipherDecrypt, BlockCipherEncrypt};
use rocca::file::{FileKey, Sink};
use sphincs_haraka::{ParameterSet, Signature, Signer, Verifier};
use std::hint::black_box;
use std::io::{Cursor, Read, Seek, SeekFrom, Write};
use std::sync::Mutex;

/// The limit of optimized code.
const STACK: usize = 64 * 1024;

/// The limit of this build, which is so many KiB if any of it is unoptimized.
fn stack_or(kibibytes: usize) -> usize {
    if std::env::var_os("RUST_TEST_UNOPTIMIZED").is_some() { kibibytes * 1024 } else { STACK }
}

fn assert_frugal(stack: usize, calls: &[fn(Backend)]) {
    for &calls in calls {
        assert_eq!(heap_peak(backends::backends(), stack, calls), 0);
    }
}

/// The most bytes of heap that `calls` holds at a time.
fn heap_peak<B: Copy + Send + std::fmt::Debug + 'static>(
    backends: Vec<B>,
    stack: usize,
    calls: fn(B),
) -> u64 {
    let on = |backend| {
        // An overflow aborts the program, and prints this name.
        let name = format!("{} on {backend:?}", std::thread::current().name().unwrap_or_default());
        let thread = std::thread::Builder::new().name(name).stack_size(stack);
        let heap = thread.spawn(move || allocation_counter::measure(|| calls(backend)));
        heap.unwrap().join().unwrap().bytes_max
    };
    backends.into_iter().map(on).max().unwrap()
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
    H::hmac_many_on(backend, &[1; 40], &messages, &mut [Default::default(); BATCH]).unwrap();
}

fn datagrams<A: rocca::AeadBatch + WithBackend>(backend: Backend) {
    let (cipher, nonce) = (A::new(&Default::default()).with_backend(backend), Default::default());
    let mut storage = [[0; 150]; BATCH];
    // Some are equal, and the others ragged.
    let header_len = |i: usize| i.max(12);
    let packet = |(i, bytes)| rocca::Packet::from_datagram(&cipher, &nonce, bytes, header_len(i));
    A::encrypt_batch(storage.iter_mut().map(|bytes| &mut bytes[..]).enumerate().map(packet))
        .unwrap();
    let packet = |(i, bytes)| rocca::Packet::from_datagram(&cipher, &nonce, bytes, header_len(i));
    let results =
        A::decrypt_batch(storage.iter_mut().map(|bytes| &mut bytes[..]).enumerate().map(packet));
    assert_eq!(results.flatten().count(), BATCH);
}

fn in_pieces<A: rocca::Rocca + WithBackend>(backend: Backend) {
    let (cipher, nonce) = (A::new(&Default::default()).with_backend(backend), Default::default());
    let mut encryptor = rocca::Encryptor::new(&cipher, &nonce).into_message();
    encryptor.encrypt(&mut [0; 300]).unwrap();
    black_box(encryptor.finalize());
}

const LONG: usize = 1_200_000;

// Static, so that the stack and the heap that are measured are the libraries' own.
static PLAINTEXT: [u8; LONG] = [0; _];
static SEALED: Mutex<[u8; 1_204_000]> = Mutex::new([0; _]);

/// A stream with a prefix of zeros. The public way to seal one needs `hazmat`, which users seldom have.
fn stream<A: rocca::AeadBatch + WithBackend, Ad: AsRef<[u8]> + Default>(
    backend: Backend,
) -> StreamKey<A, Ad> {
    let cipher = A::new(&Default::default()).with_backend(backend);
    StreamKey::of_stream(cipher, &[], Ad::default(), 50).unwrap()
}

/// Ten times the data of a full buffer goes through, and none of it is kept.
fn streams<A: rocca::AeadBatch + WithBackend>(backend: Backend) {
    let mut sealed = SEALED.lock().unwrap();
    let key = || Box::new(Wiped::new(stream::<A, _>(backend)));
    let mut writer = SealBuffer::new(key(), &[]).writer(Cursor::new(&mut sealed[..]));
    writer.write_all(&PLAINTEXT[..32_000]).unwrap();
    let len = writer.finish().unwrap().position() as usize;
    let mut reader = OpenBuffer::new(key(), 0).reader(Cursor::new(&sealed[..len]));
    reader.seek(SeekFrom::End(-31_000)).unwrap();
    assert_eq!(std::io::copy(&mut reader, &mut std::io::sink()).unwrap(), 31_000);
}

fn segments<A: rocca::AeadBatch + WithBackend>(backend: Backend) {
    let (segments, sealed) = (stream::<A, [u8; 0]>(backend), &mut [0; 1700]);
    let len = segments.seal(Span::ALL, &[1; 1000], sealed).unwrap();
    assert_eq!(segments.open(Span::ALL, &sealed[..len], &mut [0; 1000]), Ok(1000));
}

fn files<const LEN: usize>(backend: Backend) {
    let (key, mut sealed) =
        (FileKey::from_bytes(&[1; 32]).with_backend(backend), SEALED.lock().unwrap());
    let (plaintext, len) = (&PLAINTEXT[..LEN], LEN as u64);
    let sealed = &mut sealed[..rocca::file::sealed_len(len).unwrap() as usize];
    for piece in [8192, LEN] {
        let fill =
            |sink: &mut Sink<_>| plaintext.chunks(piece).try_for_each(|it| sink.write_all(it));
        key.encrypt_with(b"", &mut *sealed, fill).unwrap();
    }
    key.ciphertext(b"", plaintext).unwrap().read_exact(sealed).unwrap();
    assert_eq!(key.encrypt(b"", plaintext, &mut *sealed).unwrap(), len);
    assert_eq!(key.decrypt(b"", &*sealed, std::io::sink()).unwrap(), len);
    let (header, body) = sealed.split_first_chunk().unwrap();
    let mut range = key.opener(b"", header, sealed.len() as u64).unwrap().reader(1..len, body);
    assert_eq!(std::io::copy(&mut range, &mut std::io::sink()).unwrap(), len - 1);
}

fn file_parts(backend: Backend) {
    let (key, file) = (FileKey::from_bytes(&[1; 32]).with_backend(backend), &mut [0; 188]);
    key.sealer(b"").unwrap().parts(100, 0).unwrap().next().unwrap().seal(&[1; 100], file).unwrap();
    let (header, sealed) = file.split_first_chunk_mut().unwrap();
    let opener = key.opener(b"", header, 188).unwrap();
    assert_eq!(opener.open(0..100, sealed, &mut [0; 100]), Ok(100));
    assert_eq!(opener.open(10..20, sealed, &mut [0; 10]), Ok(10));
    assert_eq!(opener.open_in_place(10..20, sealed).unwrap(), [1; 10]);
}

fn block_cipher<C: rijndael256::__internal::NewOn + BlockCipherEncrypt + BlockCipherDecrypt>(
    backend: Backend,
) {
    let (cipher, bytes) = (C::new_on(backend, &Default::default()), &mut [0; 32 * BATCH]);
    let blocks = Array::slice_as_chunks_mut(bytes).0;
    cipher.encrypt_blocks(blocks);
    cipher.decrypt_blocks(blocks);
    cipher.encrypt_block(&mut blocks[0]);
    cipher.decrypt_block(&mut blocks[0]);
}

#[test]
fn recommended_types() {
    let calls = [
        aead::<rocca::RoccaS>,
        aead::<rocca::RoccaS96>,
        aead::<areion::Areion256Opp>,
        datagrams::<rocca::RoccaS>,
        datagrams::<rocca::RoccaS96>,
        datagrams::<areion::Areion256Opp>,
        in_pieces::<rocca::RoccaS>,
        in_pieces::<rocca::RoccaS96>,
        segments::<rocca::RoccaS>,
        segments::<areion::Areion256Opp>,
        digest_many::<areion::Areion512Md>,
        fixed_hash::<areion::Areion256Dm, 32>,
        fixed_hash::<areion::Areion512Dm, 64>,
        fixed_hash::<haraka::Haraka512R6, 64>,
    ];
    assert_frugal(stack_or(128), &calls);
    // These have keys on the heap, and all but the first have buffers that grow with the data.
    let on_the_heap: [(fn(_), _); 5] = [
        (file_parts, 1024),
        (streams::<rocca::RoccaS>, 10_000),
        (streams::<areion::Areion256Opp>, 10_000),
        (files::<100>, 8 * 1024),
        (files::<LONG>, 600 * 1024),
    ];
    for (calls, most) in on_the_heap {
        let peak = heap_peak(backends::backends(), stack_or(128), calls);
        assert!((1..most).contains(&peak), "{peak} bytes of heap");
    }
}

#[test]
fn aeads() {
    assert_frugal(
        stack_or(512),
        &[each!(rocca => aead), each!(rocca => datagrams), each!(rocca => in_pieces)].concat(),
    );
    assert_frugal(stack_or(512), &[each!(opp => aead), each!(opp => datagrams)].concat());
}

#[test]
fn permutations_and_their_hashes() {
    assert_frugal(stack_or(512), &each!(permutation => permutation));
    assert_frugal(stack_or(512), &each!(fixed_hash => fixed_hash));
    assert_frugal(stack_or(512), &each!(digest_many => digest_many));
}

#[test]
fn aes_hashes_and_rijndael() {
    assert_frugal(stack_or(512), &each!(aes_hash => digest));
    assert_frugal(stack_or(512), &each!(block_cipher => block_cipher));
}

#[test]
fn keystream_and_seeded_haraka() {
    let keystream = |backend| {
        let stream =
            <rocca::RoccaSStream as rocca::KeyIvInit>::new(&[1; 32].into(), &[2; 16].into());
        rocca::StreamCipher::apply_keystream(&mut stream.with_backend(backend), &mut [0; 300]);
    };
    let seeded = |backend| {
        let (seeded, outputs) =
            (haraka::Seeded::new(b"seed").with_backend(backend), &mut [[0; 32]; BATCH]);
        seeded.haraka256_many(&[seeded.haraka256(&[1; 32]); BATCH], outputs).unwrap();
        seeded.haraka512_many(&[[seeded.haraka512(&[1; 64])[0]; 64]; BATCH], outputs).unwrap();
        haraka::ExtendableOutput::finalize_xof_into(seeded.xof(), &mut [0; 100]);
    };
    assert_frugal(stack_or(512), &[keystream, seeded]);
}

fn signature<P: ParameterSet>(backend: Backend) {
    let seed = &[1; 96][..size_of::<P::PublicKeyBytes>() / 2 * 3];
    let key = sphincs_haraka::__internal::from_seed_on::<P>(backend, seed);
    let signature = key.sign(b"message");
    assert!(key.as_ref().verify(b"message", &signature).is_ok());
}

/// The largest signature with each size of working memory.
#[test]
fn signatures() {
    use sphincs_haraka::{Haraka256fRobust, Haraka256sSimple};
    assert_frugal(
        STACK + size_of::<Signature<Haraka256sSimple>>(),
        &[signature::<Haraka256sSimple>],
    );
    assert_frugal(
        STACK + size_of::<Signature<Haraka256fRobust>>(),
        &[signature::<Haraka256fRobust>],
    );
}

#[test]
fn sphincs256() {
    let calls: fn(_) = |backend| {
        let key = sphincs_haraka::__internal::sphincs256_key_on(backend, &[1; 1088]);
        assert!(key.as_ref().verify(b"message", &key.sign(b"message")).is_ok());
    };
    let widest = backends::backends().split_off(backends::backends().len() - 1);
    let stack = stack_or(1024) + size_of::<sphincs_haraka::sphincs256::Signature>();
    assert_eq!(heap_peak(widest, stack, calls), 0);
}

/// Unoptimized code copies a signature at each move. These are one set for each kernel.
#[test]
fn signing_in_any_build() {
    use sphincs_haraka::{Haraka128fRobust, Haraka128fSimple, Haraka192fSimple, Haraka256fRobust};
    let calls = [
        signature::<Haraka128fSimple>,
        signature::<Haraka128fRobust>,
        signature::<Haraka192fSimple>,
        signature::<Haraka256fRobust>,
    ];
    let widest = backends::backends().split_off(backends::backends().len() - 1);
    assert_eq!(calls.map(|calls| heap_peak(widest.clone(), 1024 * 1024, calls)), [0; 4]);
}

#[test]
fn swifftx() {
    use swifftx::__internal::{Backend, WithBackend, swifft_signed_on};
    use swifftx::swifft::{Element, Key};
    fn digest<H: Digest + WithBackend>(backend: Backend) {
        black_box(H::new().with_backend(backend).chain_update([1; 400]).finalize());
    }
    let swifft: fn(_) = |backend| {
        let key = Key::new(&[[Element::from(1); 64]; 32]);
        black_box(swifft_signed_on(backend, &key, &[1; 256], &[3; 256]));
    };
    for calls in each!(swifftx => digest).into_iter().chain([swifft]) {
        assert_eq!(heap_peak(backends::swifftx_backends(), stack_or(512), calls), 0);
    }
}
