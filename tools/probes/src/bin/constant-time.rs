//! Marks every secret as undefined memory, so that valgrind reports a branch or address that uses one.

use aes_round::__internal::{Backend, WithBackend};
use areion::{AeadInOut, Digest, DigestMany, FixedHash, KeyInit, Permutation};
use haraka::digest::{ExtendableOutput, Update};
use rijndael256::{BlockCipherDecrypt, BlockCipherEncrypt};
use rocca::{AeadBatch, AeadMany, Encryptor, KeyIvInit, Packet, StreamCipher};
use sphincs_haraka::ParameterSet;
use std::array::from_fn;
use std::hint::black_box;
use std::io::{Read, Write};

const UNDEFINED: usize = 0x4d43_0001;
const DEFINED: usize = 0x4d43_0002;

fn request(code: usize, bytes: &[u8]) {
    let arguments = [code, bytes.as_ptr() as usize, bytes.len(), 0, 0, 0];
    // SAFETY: the rotations add up to whole turns, so a real CPU changes only its flags. Valgrind
    // takes them as a request.
    unsafe {
        std::arch::asm!("rol rdi, 3", "rol rdi, 13", "rol rdi, 61", "rol rdi, 51", "xchg rbx, rbx",
            in("rax") arguments.as_ptr(), inout("rdx") 0_usize => _, options(nostack));
    }
}

fn secret<const N: usize>() -> [u8; N] {
    let mut bytes = from_fn(|i| i as u8);
    // Through `black_box`, or the compiler would keep using the values that it knows.
    let changeable = black_box(&mut bytes);
    request(UNDEFINED, changeable);
    bytes
}

fn keyed<A: KeyInit + WithBackend>(backend: Backend) -> A {
    A::new_from_slice(&secret::<32>()[..A::key_size()]).unwrap().with_backend(backend)
}

fn permutation<P: Permutation<N>, H: FixedHash<N>, const N: usize>(backend: Backend) {
    let states = &mut [secret::<N>(); 41];
    P::permute_on(backend, &mut states[0]);
    P::invert_on(backend, &mut states[1]);
    P::permute_many_on(backend, states);
    P::invert_many_on(backend, states);
    black_box(H::hash_on(backend, &states[0]));
    H::hash_many_on(backend, states, black_box(&mut [[0; 32]; 41])).unwrap();
}

fn digest<H: Digest + WithBackend>(backend: Backend) {
    black_box(
        H::new()
            .with_backend(backend)
            .chain_update(secret::<11>())
            .chain_update(secret::<250>())
            .finalize(),
    );
}

fn digest_many<H: DigestMany>(backend: Backend) {
    digest::<H>(backend);
    let data = secret::<400>();
    let messages: [_; 20] = from_fn(|i| &data[..i * 19]);
    H::digest_many_on(backend, &messages, black_box(&mut [Default::default(); 20])).unwrap();
}

fn aead<A: AeadInOut + KeyInit + WithBackend>(backend: Backend) {
    let (cipher, nonce) = (keyed::<A>(backend), &Default::default());
    for len in (0..70).chain([1400]) {
        let (ad, buffer) = (&secret::<1400>()[..len], &mut secret::<1400>()[..len]);
        let tag = &cipher.encrypt_inout_detached(nonce, ad, buffer.into()).unwrap();
        assert!(cipher.decrypt_inout_detached(nonce, b"forged", buffer.into(), tag).is_err());
        assert!(cipher.decrypt_inout_detached(nonce, ad, buffer.into(), tag).is_ok());
    }
}

fn batch_aead<A: AeadBatch + WithBackend>(backend: Backend) {
    aead::<A>(backend);
    let (cipher, nonce) = (&keyed::<A>(backend), &Default::default());
    let mut storage: [_; 19] = from_fn(|i| (i, secret::<400>()));
    for authentic in [None, Some(19), Some(0)] {
        let packets = storage.each_mut().map(|(i, bytes)| {
            Packet::from_datagram(cipher, nonce, &mut bytes[..*i * 19 + 40], *i * 3)
        });
        match authentic {
            None => A::encrypt_batch(packets).unwrap(),
            Some(count) => assert_eq!(A::decrypt_batch(packets).flatten().count(), count),
        }
    }

    // Every third packet works in place, and the others go to a second buffer and back.
    let mut storage: [_; 19] = from_fn(|i| (i, secret::<400>(), [0; 400], Default::default()));
    for (ad, authentic) in [(b"header", None), (b"forged", Some(0)), (b"header", Some(19))] {
        let packets = storage.each_mut().map(|(i, kept, sent, tag)| {
            let (kept, sent) = (&mut kept[*i % 4..][..*i * 20], &mut sent[*i % 5..][..*i * 20]);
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

fn in_pieces(backend: Backend) {
    let (cipher, prefix) = (keyed::<rocca::RoccaS>(backend), &Default::default());
    let mut writer = rocca::stream::Writer::new(cipher.clone(), prefix, b"", 50, vec![]).unwrap();
    writer.write_all(&secret::<999>()).unwrap();
    let sealed = writer.finish().unwrap();
    for len in [sealed.len(), 500] {
        let reader = rocca::stream::Reader::new(cipher.clone(), prefix, b"", 50, &sealed[..len]);
        assert_eq!(reader.unwrap().read_to_end(&mut vec![]).is_ok(), len == sealed.len());
    }

    let mut writer = rocca::stream::Writer::new(cipher.clone(), prefix, b"", 1024, vec![]).unwrap();
    writer.write_all(&secret::<1024>().repeat(33)).unwrap();
    black_box(writer.finish().unwrap());

    let (nonce, message) = (&Default::default(), &mut secret::<300>()[..]);
    let tag = cipher.encrypt_inout_detached(nonce, b"", message.into()).unwrap();
    let mut pieces: Vec<_> = message.chunks_mut(70).collect();
    assert!(cipher.decrypt_vectored(nonce, b"forged", &mut pieces, &tag).is_err());
    assert!(cipher.decrypt_vectored(nonce, b"", &mut pieces, &tag).is_ok());
}

fn rocca<A: AeadMany + WithBackend>(backend: Backend) {
    batch_aead::<A>(backend);
    let (cipher, nonce, ad) = (&keyed::<A>(backend), &Default::default(), secret::<90>());
    let mut storage: [_; 13] = from_fn(|i| (i, secret::<200>(), Default::default()));
    for (batch, authentic) in [
        (A::encrypt_many as fn(&mut [Packet<'_, A>]) -> _, true),
        (A::decrypt_many, true),
        (A::decrypt_many, false),
    ] {
        let mut packets = storage.each_mut().map(|(i, buffer, tag)| {
            Packet::new(cipher, nonce, &ad[..*i * 7], &mut buffer[..*i * 15 + 1], tag)
        });
        assert_eq!(batch(&mut packets).is_ok(), authentic);
    }
    let mut encryptor = Encryptor::new(cipher, nonce);
    encryptor.update_associated_data(&ad).unwrap();
    let mut encryptor = encryptor.into_message();
    secret::<300>().chunks_mut(70).for_each(|piece| encryptor.encrypt(piece).unwrap());
    black_box(encryptor.finalize());
}

fn signing<P: ParameterSet>(backend: Backend) {
    let n = size_of::<P::PublicKeyBytes>() / 2;
    let seed = &secret::<96>()[..3 * n];
    request(DEFINED, &seed[2 * n..]);
    let key = sphincs_haraka::__internal::from_seed_on::<P>(backend, seed);
    let publish = &mut |value: &[u8]| request(DEFINED, value);
    black_box(sphincs_haraka::__internal::sign_publishing(
        &key,
        &[&secret::<50>()],
        &secret::<32>()[..n],
        publish,
    ));
}

fn on_aes(backend: Backend) {
    use aes_hashes::*;
    permutation::<areion::Areion256, areion::Areion256Dm, 32>(backend);
    permutation::<areion::Areion512, areion::Areion512Dm, 64>(backend);
    permutation::<areion::tches::Areion256, areion::tches::Areion256Dm, 32>(backend);
    permutation::<areion::tches::Areion512, areion::tches::Areion512Dm, 64>(backend);
    permutation::<haraka::Pi256, haraka::Haraka256, 32>(backend);
    permutation::<haraka::Pi512, haraka::Haraka512, 64>(backend);
    permutation::<haraka::Pi256R6, haraka::Haraka256R6, 32>(backend);
    permutation::<haraka::Pi512R6, haraka::Haraka512R6, 64>(backend);
    permutation::<simpira::Simpira256, simpira::Simpira256Dm, 32>(backend);
    permutation::<simpira::Simpira512, simpira::Simpira512Dm, 64>(backend);
    let checks: [fn(Backend); _] = [
        digest_many::<areion::Areion512Md>,
        digest_many::<areion::Areion512MdLen32>,
        digest_many::<haraka::Haraka512Md>,
        digest_many::<simpira::Simpira512Md>,
        digest::<AbreastDm>,
        digest::<DaviesMeyer>,
        digest::<Hirose>,
        digest::<KnudsenPreneel>,
        digest::<LaneStar>,
        digest::<Lp231>,
        digest::<Lp362>,
        digest::<LuffaStar>,
        digest::<Mdc2>,
        digest::<Mjh>,
        digest::<MjhDouble>,
        digest::<Qpb>,
        digest::<Peyrin1>,
        digest::<Peyrin2>,
        digest::<ShrimptonStam>,
        batch_aead::<areion::Areion256Opp>,
        batch_aead::<areion::Areion512Opp>,
        in_pieces,
        rocca::<rocca::RoccaS>,
        rocca::<rocca::RoccaS96>,
        rocca::<rocca::Rocca2023>,
        rocca::<rocca::Rocca2021>,
        signing::<sphincs_haraka::Haraka128fSimple>,
        signing::<sphincs_haraka::Haraka192fRobust>,
    ];
    checks.iter().for_each(|check| check(backend));

    let seeded = haraka::Seeded::new(&secret::<16>()).with_backend(backend);
    black_box((seeded.haraka256(&secret()), seeded.haraka512(&secret())));
    seeded.xof().chain(secret::<70>()).finalize_xof_into(black_box(&mut [0; 70]));

    let mut stream =
        rocca::RoccaSStream::new(&secret().into(), &Default::default()).with_backend(backend);
    secret::<300>().chunks_mut(70).for_each(|piece| stream.apply_keystream(black_box(piece)));

    let (cipher, blocks) =
        (rijndael256::__internal::new_on(backend, &secret()), &mut [secret().into(); 31]);
    cipher.encrypt_block(&mut blocks[0]);
    cipher.decrypt_block(&mut blocks[1]);
    cipher.encrypt_blocks(blocks);
    cipher.decrypt_blocks(black_box(blocks));
}

fn on_lattice(backend: swifftx::__internal::Backend) {
    use swifftx::__internal::{WithBackend, swifft_signed_on};
    let hasher = swifftx::Swifftx256::with_salt(&secret())
        .with_backend(backend)
        .chain_update(secret::<345>());
    black_box(hasher.finalize_bits(secret::<1>()[0], 3).unwrap());
    let key = swifftx::swifft::Key::new(&[secret::<64>().map(Into::into); 32]);
    let hash = swifft_signed_on(backend, &key, &secret(), &secret());
    black_box((hash * hash + hash - hash.elements()[0]).to_bytes());
}

fn main() {
    let [byte] = secret();
    match std::env::args().nth(1).as_deref() {
        Some("branch") if byte == 0 => println!("a branch on a secret"),
        Some("index") => _ = black_box(black_box(&[1_u8; 256])[usize::from(byte)]),
        _ => {
            for backend in Backend::available() {
                on_aes(backend);
                println!("checked {backend:?}");
            }
            for backend in swifftx::__internal::Backend::available() {
                on_lattice(backend);
                println!("checked SWIFFTX on {}", backend.name());
            }
        }
    }
}
