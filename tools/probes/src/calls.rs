//! Every call that takes a secret. The lengths, the nonces and each verdict are public.

use crate::each;
use crate::replay::Replay;
use aead_batch::__internal::{Span, StreamKey};
use aes_round::__internal::{Backend, WithBackend};
use areion::{Digest, DigestMany, FixedHash, KeyInit, Permutation};
use haraka::digest::{ExtendableOutput, Update};
use rijndael256::__internal::NewOn;
use rijndael256::{BlockCipherDecrypt, BlockCipherEncrypt};
use rocca::file::FileKey;
use rocca::{AeadBatch, AeadInOut, Encryptor, KeyIvInit, Packet, RoccaS, StreamCipher};
use sphincs_haraka::{
    Haraka128fSimple, Haraka192fRobust, Haraka192fSimple, ParameterSet, SigningKey,
};
use std::array::from_fn;
use std::hint::black_box;

pub const SECRET_BYTES: usize = 2048;

/// The most items in a batch.
const MOST: usize = 19;

pub struct Probe<'a> {
    pub backend: Backend,
    pub lattice: swifftx::__internal::Backend,
    pub secrets: &'a [u8; SECRET_BYTES],
}

impl Probe<'_> {
    /// The calls that are short enough to trace. They use no heap, so their addresses repeat.
    pub fn short_calls(&self) {
        each!(permutation => permutation(self));
        each!(fixed_hash => fixed_hash(self));
        each!(digest_many => digest_many(self));
        each!(aes_hash => digest(self));
        each!(rocca => rocca(self));
        each!(opp => aead(self));
        each!(block_cipher => block_cipher(self));
        in_pieces(self);
        file_range(self);
        seeded_haraka(self);
        black_box(signing_key::<Haraka128fSimple>(self));
        if self.backend.tuning(usize::MAX).has_masks {
            // Long nodes have a form of their own there.
            black_box(signing_key::<Haraka192fSimple>(self));
        }
        lattice(self);
    }

    /// The others. Signing gives `publish` each value that its signature reveals.
    pub fn long_calls(&self, publish: fn(&[u8])) {
        each!(rocca => every_length(self));
        each!(opp => every_length(self));
        files(self, publish);
        signing::<Haraka128fSimple>(self, publish);
        signing::<Haraka192fRobust>(self, publish);
        sphincs256(self, publish);
    }

    /// Calls that do leak, which a check must catch.
    pub fn leak(&self, kind: &str) {
        let [byte] = self.secret(0);
        match kind {
            "branch" if black_box(byte) == 0 => _ = black_box(byte),
            "index" => _ = black_box(black_box(&[1_u8; 256])[usize::from(byte)]),
            _ => {}
        }
    }

    fn secret<const N: usize>(&self, index: usize) -> [u8; N] {
        self.secrets[7 * index..][..N].try_into().unwrap()
    }

    fn keyed<A: KeyInit + WithBackend>(&self) -> A {
        A::new_from_slice(&self.secrets[..A::key_size()]).unwrap().with_backend(self.backend)
    }

    /// Enough items for the widest group of messages, and a few for the narrower ones.
    fn count(&self) -> usize {
        4 * self.backend.tuning(usize::MAX).lanes + 3
    }
}

fn permutation<P: Permutation<N>, const N: usize>(probe: &Probe) {
    let states =
        &mut from_fn::<_, { 2 * MOST + 1 }, _>(|i| probe.secret(i))[..2 * probe.count() + 1];
    P::permute_on(probe.backend, &mut states[0]);
    P::invert_on(probe.backend, &mut states[1]);
    P::permute_many_on(probe.backend, states);
    P::invert_many_on(probe.backend, black_box(states));
}

fn fixed_hash<H: FixedHash<N>, const N: usize>(probe: &Probe) {
    let inputs = &probe.secrets.as_chunks().0[..32.min(2 * probe.count() + 1)];
    black_box(H::hash_on(probe.backend, &inputs[0]));
    H::hash_many_on(probe.backend, inputs, black_box(&mut [[0; 32]; 32][..inputs.len()])).unwrap();
}

fn digest<H: Digest + WithBackend>(probe: &Probe) {
    let hasher = H::new().with_backend(probe.backend).chain_update(probe.secret::<11>(0));
    black_box(hasher.chain_update(probe.secret::<130>(1)).finalize());
}

fn digest_many<H: DigestMany>(probe: &Probe) {
    digest::<H>(probe);
    // Those of one length go in step, and the others through the queue.
    let len = |i: usize| if i + 3 < probe.count() { 40 } else { i % 3 * 60 };
    let messages = &from_fn::<_, MOST, _>(|i| &probe.secrets[i..][..len(i)])[..probe.count()];
    let outputs = &mut [Default::default(); MOST][..messages.len()];
    H::digest_many_on(probe.backend, messages, black_box(outputs)).unwrap();
    let salted = H::new().with_backend(probe.backend).chain_update(probe.secret::<41>(0));
    salted.finalize_many(messages, black_box(outputs)).unwrap();
    for key in [&probe.secrets[..20], &probe.secrets[..50]] {
        let tags = &mut [Default::default(); MOST][..messages.len()];
        H::hmac_many_on(probe.backend, key, messages, black_box(tags)).unwrap();
        assert!(tags[0] != [0; 32]);
    }
}

fn single<A: AeadInOut + KeyInit + WithBackend>(probe: &Probe, len: usize) {
    let (cipher, nonce) = (probe.keyed::<A>(), &Default::default());
    let (ad, buffer) = (&probe.secrets[..len], &mut probe.secret::<1400>(1)[..len]);
    let tag = &cipher.encrypt_inout_detached(nonce, ad, buffer.into()).unwrap();
    assert!(cipher.decrypt_inout_detached(nonce, b"forged", buffer.into(), tag).is_err());
    assert!(cipher.decrypt_inout_detached(nonce, ad, buffer.into(), tag).is_ok());
}

fn every_length<A: AeadInOut + KeyInit + WithBackend>(probe: &Probe) {
    (0..70).chain([1400]).for_each(|len| single::<A>(probe, len));
}

fn aead<A: AeadBatch + WithBackend>(probe: &Probe) {
    for len in [0, 13, 70 * probe.count()] {
        single::<A>(probe, len);
    }
    batch::<A>(probe, probe.count(), |i| (i * 6, i * 20));
}

/// Packets with these `lengths` of associated data and message. Every third works in place, and the others
/// go to a second buffer and back.
fn batch<A: AeadBatch + WithBackend>(
    probe: &Probe,
    count: usize,
    lengths: fn(usize) -> (usize, usize),
) {
    let (cipher, nonce) = (&probe.keyed::<A>(), &Default::default());
    let mut storage: [_; MOST] =
        from_fn(|i| (i, probe.secret::<400>(i), [0; 400], Default::default()));
    for (ad, authentic) in [(0, None), (1, Some(0)), (0, Some(count))] {
        let packets = storage[..count].iter_mut().map(|(i, kept, sent, tag)| {
            let (ad, len) = (&probe.secrets[..lengths(*i).0 + ad], lengths(*i).1);
            let (kept, sent) = (&mut kept[*i % 4..][..len], &mut sent[*i % 5..][..len]);
            match (*i % 3, authentic) {
                (0, _) => Packet::new(cipher, nonce, ad, kept, tag),
                (_, None) => Packet::to_encrypt(cipher, nonce, ad, kept, sent, tag),
                (_, Some(_)) => Packet::to_decrypt(cipher, nonce, ad, sent, kept, tag),
            }
        });
        match authentic {
            None => A::encrypt_batch(packets).unwrap(),
            Some(count) => assert_eq!(A::decrypt_batch(packets).flatten().count(), count),
        }
    }
}

fn rocca<A: rocca::Rocca + WithBackend>(probe: &Probe) {
    aead::<A>(probe);
    // Equal packets have kernels of their own, for one register and for two.
    let lanes = probe.backend.tuning(usize::MAX).lanes;
    batch::<A>(probe, 3 * lanes, |_| (13, 270));
    batch::<A>(probe, 2 * lanes, |_| (0, 40));
    let (cipher, nonce) = (&probe.keyed::<A>(), &Default::default());
    let mut encryptor = Encryptor::new(cipher, nonce);
    encryptor.update_associated_data(&probe.secret::<90>(2)).unwrap();
    let mut encryptor = encryptor.into_message();
    probe.secret::<150>(3).chunks_mut(70).for_each(|piece| encryptor.encrypt(piece).unwrap());
    black_box(encryptor.finalize());
}

fn in_pieces(probe: &Probe) {
    let (cipher, nonce, message) =
        (probe.keyed::<RoccaS>(), &Default::default(), &mut probe.secret::<150>(1));
    let tag = cipher.encrypt_inout_detached(nonce, b"", message.as_mut_slice().into()).unwrap();
    let mut pieces: [_; 2] = message.split_at_mut(70).into();
    assert!(cipher.decrypt_vectored(nonce, b"forged", &mut pieces, &tag).is_err());
    assert!(cipher.decrypt_vectored(nonce, b"", &mut pieces, &tag).is_ok());

    // Short segments fill the lanes in a trace of a bearable length.
    let (segments, sealed) = (StreamKey::of_stream(cipher, &[], [], 250).unwrap(), &mut [0; 1160]);
    segments.seal(Span::ALL, &probe.secrets[..1000], sealed).unwrap();
    for first in [0, 1] {
        let outcome = segments.open(Span { first, ends: true }, sealed, black_box(&mut [0; 1000]));
        assert_eq!(outcome.is_ok(), first == 0);
    }

    let mut stream =
        rocca::RoccaSStream::new(&probe.secret(0).into(), nonce).with_backend(probe.backend);
    message.chunks_mut(70).for_each(|piece| stream.apply_keystream(black_box(piece)));
}

/// A header is public, though it is derived from the key.
fn files(probe: &Probe, publish: fn(&[u8])) {
    let key = FileKey::from_bytes(&probe.secret(0)).with_backend(probe.backend);
    let (context, plaintext) = (&probe.secret::<9>(1), probe.secrets.repeat(35));
    let mut sealed = vec![];
    key.encrypt(context, &*plaintext, &mut sealed).unwrap();
    publish(&sealed);
    for (context, len) in [(&context[..], sealed.len()), (context, 20_000), (b"", sealed.len())] {
        let is_whole = !context.is_empty() && len == sealed.len();
        assert_eq!(key.decrypt(context, &sealed[..len], &mut vec![]).is_ok(), is_whole);
        assert_eq!(key.open(context, &sealed[..len]).is_ok(), is_whole);
    }
}

/// The salt is fixed, so that the traces of one key repeat.
fn file_range(probe: &Probe) {
    let key = FileKey::from_bytes(&probe.secret(0)).with_backend(probe.backend);
    let (sealer, file) = (key.sealer_with_rng(b"", &mut Replay(&[0; 24])).unwrap(), &mut [0; 188]);
    sealer.parts(100, 0).unwrap().next().unwrap().seal(&probe.secrets[..100], file).unwrap();
    let (header, sealed) = file.split_first_chunk_mut().unwrap();
    let opener = key.opener(b"", header, 188).unwrap();
    assert!(key.opener(b"other", header, 188).is_err());
    assert!(opener.open(10..20, sealed, black_box(&mut [0; 10])).is_ok());
    assert!(black_box(opener.open_in_place(10..20, sealed)).is_ok());
}

fn seeded_haraka(probe: &Probe) {
    let seeded = haraka::Seeded::new(&probe.secret::<16>(0)).with_backend(probe.backend);
    black_box((seeded.haraka256(&probe.secret(1)), seeded.haraka512(&probe.secret(2))));
    seeded.xof().chain(probe.secret::<70>(3)).finalize_xof_into(black_box(&mut [0; 70]));
}

fn block_cipher<C: NewOn + BlockCipherEncrypt + BlockCipherDecrypt>(probe: &Probe) {
    let cipher = C::new_on(probe.backend, probe.secrets[..C::key_size()].try_into().unwrap());
    let bytes = &mut probe.secret::<{ 32 * 31 }>(1)[..32 * 31.min(2 * probe.count() + 1)];
    let blocks = rijndael256::cipher::Array::slice_as_chunks_mut(bytes).0;
    cipher.encrypt_block(&mut blocks[0]);
    cipher.decrypt_block(&mut blocks[1]);
    cipher.encrypt_blocks(blocks);
    cipher.decrypt_blocks(black_box(blocks));
}

fn signing_key<P: ParameterSet>(probe: &Probe) -> SigningKey<P> {
    // The last third of a seed is public.
    let (n, mut seed) = (size_of::<P::PublicKeyBytes>() / 2, [1; 96]);
    seed[..2 * n].copy_from_slice(&probe.secrets[..2 * n]);
    sphincs_haraka::__internal::from_seed_on(probe.backend, &seed[..3 * n])
}

fn signing<P: ParameterSet>(probe: &Probe, mut publish: fn(&[u8])) {
    let (key, opt_rand) =
        (signing_key::<P>(probe), &probe.secrets[..size_of::<P::PublicKeyBytes>() / 2]);
    black_box(sphincs_haraka::__internal::sign_publishing(
        &key,
        &[&probe.secrets[..50]],
        opt_rand,
        &mut publish,
    ));
}

fn sphincs256(probe: &Probe, mut publish: fn(&[u8])) {
    use sphincs_haraka::__internal::{sphincs256_key_on, sphincs256_sign_publishing};
    let key = sphincs256_key_on(probe.backend, &probe.secret(0));
    black_box(sphincs256_sign_publishing(&key, &probe.secrets[..50], &mut publish));
}

fn lattice(probe: &Probe) {
    use swifftx::__internal::{WithBackend, swifft_signed_on};
    let hasher = swifftx::Swifftx256::with_salt(&probe.secret(0)).with_backend(probe.lattice);
    let [last] = probe.secret(1);
    black_box(hasher.chain_update(probe.secret::<180>(2)).finalize_bits(last, 3).unwrap());
    let key = swifftx::swifft::Key::new(&[probe.secret::<64>(3).map(Into::into); 32]);
    let hash = swifft_signed_on(probe.lattice, &key, &probe.secret(4), &probe.secret(5));
    black_box((hash * hash + hash - hash.elements()[0]).to_bytes());
}
