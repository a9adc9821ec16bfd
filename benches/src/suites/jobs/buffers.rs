//! Pages and packets, between the place where a program keeps them and its I/O buffer.

use crate::rivals::{self, Cipher};
use crate::{Race, Suite, Target};
use calls::sealer::{AD, Buffer, Tag};
use rocca::{AeadBatch, KeyInit, Packet, RoccaS};

const SINGLE: &str = "RoccaS, single calls";
const BATCH: &str = "RoccaS, a batch";
const COPIED: &str = "RoccaS, a copy and a batch in place";

/// So many messages of one length. In the I/O buffer each is followed by its tag.
#[derive(Clone, Copy)]
struct Job {
    count: usize,
    len: usize,
    keys: usize,
    decrypts: bool,
}

impl Job {
    /// Each message's key, plaintext, ciphertext and tag.
    fn places<'a, K>(
        self,
        keys: &'a [K],
        arena: &'a mut [u8],
    ) -> impl Iterator<Item = (&'a K, &'a mut [u8], &'a mut [u8], &'a mut Tag)> {
        let (kept, sealed) = arena.split_at_mut((self.count * self.len).next_multiple_of(4096));
        let pairs = kept.chunks_exact_mut(self.len).zip(sealed.chunks_exact_mut(self.len + 32));
        keys.iter().cycle().zip(pairs).take(self.count).map(|(key, (plaintext, sealed))| {
            let (ciphertext, tag) = sealed.split_last_chunk_mut().unwrap();
            (key, plaintext, ciphertext, tag)
        })
    }

    fn one_by_one(self, cipher: Cipher) -> impl FnMut(&mut [u8]) {
        let keys: Vec<_> = (0..self.keys as u8).map(cipher.new).collect();
        move |arena| {
            for (key, plaintext, ciphertext, tag) in self.places(&keys, arena) {
                match self.decrypts {
                    true => assert!(key.open(Buffer::new(ciphertext, plaintext).unwrap(), tag)),
                    false => key.seal(Buffer::new(plaintext, ciphertext).unwrap(), tag),
                }
            }
        }
    }

    fn keys(self) -> Vec<RoccaS> {
        (0..self.keys as u8).map(|key| RoccaS::new(&[key; 32].into())).collect()
    }

    fn copied(self) -> impl FnMut(&mut [u8]) {
        let keys = self.keys();
        move |arena| {
            self.run(self.places(&keys, arena).map(|(key, plaintext, ciphertext, tag)| {
                let (from, to) =
                    if self.decrypts { (ciphertext, plaintext) } else { (plaintext, ciphertext) };
                to.copy_from_slice(from);
                Packet::new(key, &Default::default(), AD, to, tag.into())
            }));
        }
    }

    fn batch(self) -> impl FnMut(&mut [u8]) {
        let (keys, nonce) = (self.keys(), Default::default());
        move |arena| {
            self.run(self.places(&keys, arena).map(|(key, plaintext, ciphertext, tag)| {
                match self.decrypts {
                    true => {
                        Packet::to_decrypt(key, &nonce, AD, ciphertext, plaintext, (&*tag).into())
                    }
                    false => Packet::to_encrypt(key, &nonce, AD, plaintext, ciphertext, tag.into()),
                }
            }));
        }
    }

    fn run<'a>(self, packets: impl Iterator<Item = Packet<'a, RoccaS>>) {
        match self.decrypts {
            true => RoccaS::decrypt_batch(packets).for_each(|result| assert!(result.is_ok())),
            false => RoccaS::encrypt_batch(packets).unwrap(),
        }
    }

    /// Enters `call`, which finds the messages sealed by `cipher`.
    fn enter(self, race: &mut Race, cipher: Cipher, call: impl FnMut(&mut [u8]) + 'static) {
        race.add_batch(cipher.name, self.count as f64, call);
        race.prepare_last(Self { decrypts: false, ..self }.one_by_one(cipher));
    }

    fn race(self, label: &str) -> Race {
        let mut race = Race::new(label, self.len);
        self.enter(&mut race, Cipher::rocca_s(BATCH), self.batch());
        self.enter(&mut race, Cipher::rocca_s(COPIED), self.copied());
        for cipher in [vec![Cipher::rocca_s(SINGLE)], rivals::aeads_for_two_buffers()].concat() {
            self.enter(&mut race, cipher, self.one_by_one(cipher));
        }
        race
    }
}

pub fn suite() -> Suite {
    let jobs = [
        ("64 pages of 4 KiB", 64, 4096, 1),
        ("32 pages of 4064 B", 32, 4064, 1),
        ("44 packets of 1408 B", 44, 1408, 44),
    ];
    let races = jobs.into_iter().flat_map(|(name, count, len, keys)| {
        [("out", false), ("back", true)].map(|(way, decrypts)| {
            Job { count, len, keys, decrypts }.race(&format!("{name}, {way}"))
        })
    });
    let target = |against| Target { ours: BATCH, against };
    Suite {
        name: "Jobs: to an I/O buffer and back",
        races: races.collect(),
        targets: vec![
            target(rivals::KEYS_256),
            target(rivals::CRATES_256),
            target(rivals::GCM),
            target(rivals::AEGIS_256X),
            target(("single calls", &[SINGLE])),
        ],
    }
}
