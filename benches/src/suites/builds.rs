//! What a user gets with no flags, against what flags could give.

use crate::native::NATIVE;
use crate::{Race, Suite, Target};
use aes_round::__internal::{Backend, WithBackend};
use areion::{Areion256Dm, Areion256Opp, Areion512Md, Digest};
use calls::sealer::AD;
use haraka::Haraka512;
use perm_hash::{__internal::FixedHashOn, DigestMany};
use rijndael256::BlockCipherEncrypt;
use rijndael256::cipher::array::Array;
use rocca::{AeadBatch, AeadInOut, KeyInit, Packet, RoccaS};
use std::collections::BTreeMap;
use std::hint::black_box;

pub fn native() -> Option<Suite> {
    let native = NATIVE.as_ref()?;
    let race = |(index, &(label, bytes, _))| {
        let mut race = Race::new(label, bytes);
        for (name, call) in
            [("default", calls::call as fn(usize, &mut [u8])), ("native", native.call)]
        {
            race.add(name, move |arena| black_box(call)(index, arena));
        }
        race
    };
    Some(Suite {
        name: "The default build and target-cpu=native; a message stands for a call",
        races: calls::CALLS.iter().enumerate().map(race).collect(),
        targets: vec![Target { ours: "default", against: ("native", &["native"]) }],
    })
}
fn race<T, F>(label: &str, bytes: usize, prepare: impl Fn(Backend) -> F) -> Race
where
    F: FnMut(&mut [u8]) -> T + 'static,
{
    let mut race = Race::new(label, bytes);
    let caps: BTreeMap<_, _> =
        Backend::available().skip(1).map(|backend| (backend.name(), backend)).collect();
    for (name, backend) in caps {
        let mut call = prepare(backend);
        let name = if backend == Backend::detect() { "automatic" } else { name };
        race.add(name, move |arena| call(&mut arena[..bytes]));
    }
    race
}

fn aead<A: AeadInOut + KeyInit + WithBackend + 'static>(name: &str, bytes: usize) -> Race {
    race(&format!("{name}, {bytes} B"), bytes, |backend| {
        let cipher = A::new(&Default::default()).with_backend(backend);
        move |buffer| cipher.encrypt_inout_detached(&Default::default(), AD, buffer.into())
    })
}

fn packets<const N: usize>() -> Race {
    race(&format!("encrypt_batch of {N}"), N * 64, |backend| {
        let (cipher, mut tags) =
            (RoccaS::new(&Default::default()).with_backend(backend), [Default::default(); N]);
        move |bytes| {
            let packet = |(bytes, tag)| Packet::new(&cipher, &Default::default(), AD, bytes, tag);
            RoccaS::encrypt_batch(bytes.chunks_mut(64).zip(&mut tags).map(packet))
        }
    })
}

fn messages(count: usize) -> Race {
    race(&format!("digest_many of {count}"), count * 64, |backend| {
        let mut digests = vec![Default::default(); count];
        move |bytes| Areion512Md::digest_many_on(backend, bytes.as_chunks::<64>().0, &mut digests)
    })
}

fn fixed<H: FixedHashOn<N>, const N: usize>(name: &str, count: usize) -> Race {
    race(&format!("{count} of {name}"), count * N, |backend| {
        let mut outputs = vec![[0; 32]; count];
        move |bytes| H::hash_many_on(backend, bytes.as_chunks().0, &mut outputs)
    })
}

fn digest<H: Digest + WithBackend>(name: &str, bytes: usize) -> Race {
    race(&format!("{name}, {bytes} B"), bytes, |backend| {
        move |bytes| H::new().with_backend(backend).chain_update(bytes).finalize()
    })
}

fn rijndael(blocks: usize) -> Race {
    race(&format!("{blocks} of Rijndael256"), blocks * 32, |backend| {
        let cipher = <rijndael256::Rijndael256 as rijndael256::__internal::NewOn>::new_on(
            backend,
            &[0; 32].into(),
        );
        move |bytes| cipher.encrypt_blocks(Array::slice_as_chunks_mut(bytes).0)
    })
}

/// The smallest jobs, and hashes whose lanes meet, where wide registers have the least to gain.
pub fn dispatch() -> Suite {
    let mut races = vec![
        aead::<RoccaS>("RoccaS", 32),
        packets::<2>(),
        packets::<3>(),
        messages(2),
        messages(3),
    ];
    for count in 1..=3 {
        races.extend([
            aead::<Areion256Opp>("Areion256Opp", 32 * count),
            fixed::<Areion256Dm, 32>("Areion256Dm", count),
            fixed::<Haraka512, 64>("Haraka512", count),
            rijndael(count),
        ]);
    }
    races.extend([
        digest::<aes_hashes::AbreastDm>("AbreastDm", 7),
        digest::<aes_hashes::Lp231>("Lp231", 7),
        digest::<aes_hashes::Mdc2>("Mdc2", 7),
        digest::<aes_hashes::ShrimptonStam>("ShrimptonStam", 7),
        digest::<aes_hashes::AbreastDm>("AbreastDm", 4096),
        digest::<aes_hashes::KnudsenPreneel>("KnudsenPreneel", 4096),
        digest::<aes_hashes::LaneStar>("LaneStar", 4096),
        digest::<aes_hashes::Lp231>("Lp231", 4096),
        digest::<aes_hashes::LuffaStar>("LuffaStar", 4096),
        digest::<aes_hashes::Mdc2>("Mdc2", 4096),
        digest::<aes_hashes::Peyrin1>("Peyrin1", 4096),
        digest::<aes_hashes::Peyrin2>("Peyrin2", 4096),
        digest::<aes_hashes::ShrimptonStam>("ShrimptonStam", 4096),
    ]);
    let against = ("the best cap", &["aesni", "vaes256"][..]);
    Suite {
        name: "Automatic dispatch and capped backends; a message stands for a call",
        races,
        targets: vec![Target { ours: "automatic", against }],
    }
}
