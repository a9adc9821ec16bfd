//! A long buffer to another in segments of 16 KiB, each followed by its tag, and back.

use crate::rivals::{self, Cipher};
use crate::{Race, Suite, Target};
use calls::sealer::{AD, Buffer};
use rocca::stream::{Reader, Segments, Writer};
use rocca::{KeyInit, RoccaS};
use std::io::{Read, Write};
use std::time::Duration;

const SEGMENT: usize = 16384;
const STRIDE: usize = SEGMENT + 32;

const SINGLE: &str = "RoccaS, single calls";
const SEGMENTS: &str = "RoccaS, Segments";
const STREAM: &str = "Writer or Reader";
const MEMCPY: &str = "memcpy";

#[derive(Clone, Copy)]
struct Job {
    len: usize,
    threads: usize,
    opens: bool,
}

impl Job {
    /// The plaintext and the sealed bytes, which have room for an empty last segment.
    fn places(self, arena: &mut [u8]) -> (&mut [u8], &mut [u8]) {
        let (plaintext, rest) = arena.split_at_mut(self.len);
        (plaintext, &mut rest[..self.len / SEGMENT * STRIDE + 32])
    }

    /// Gives each thread's share to `work`: the number of its first segment, and its two buffers.
    fn share(self, arena: &mut [u8], work: impl Fn(u32, &mut [u8], &mut [u8]) + Sync) {
        let (plaintext, sealed) = self.places(arena);
        if self.threads == 1 {
            return work(0, plaintext, sealed);
        }
        let half = self.len / SEGMENT / 2;
        let ((a, b), (c, d)) =
            (plaintext.split_at_mut(half * SEGMENT), sealed.split_at_mut(half * STRIDE));
        rayon::join(|| work(0, a, c), || work(half as u32, b, d));
    }

    fn one_by_one(self, cipher: Cipher) -> impl FnMut(&mut [u8]) {
        let key = (cipher.new)(0);
        move |arena| {
            self.share(arena, |_, plaintext, sealed| {
                for (plaintext, sealed) in
                    plaintext.chunks_mut(SEGMENT).zip(sealed.chunks_mut(STRIDE))
                {
                    let (ciphertext, tag) = sealed.split_last_chunk_mut().unwrap();
                    match self.opens {
                        true => assert!(key.open(Buffer::new(ciphertext, plaintext).unwrap(), tag)),
                        false => key.seal(Buffer::new(plaintext, ciphertext).unwrap(), tag),
                    }
                }
            })
        }
    }

    fn segments(self) -> impl FnMut(&mut [u8]) {
        let stream =
            Segments::new(RoccaS::new(&Default::default()), &Default::default(), AD, SEGMENT)
                .unwrap();
        move |arena| {
            self.share(arena, |first, plaintext, sealed| {
                let ends = first as usize * SEGMENT + plaintext.len() == self.len;
                match self.opens {
                    true => stream.open(first, ends, sealed, plaintext).unwrap(),
                    false => stream.seal(first, ends, plaintext, sealed).unwrap(),
                };
            })
        }
    }

    fn through_io(self) -> impl FnMut(&mut [u8]) {
        let (key, prefix) = (RoccaS::new(&Default::default()), Default::default());
        move |arena| {
            let (plaintext, sealed) = self.places(arena);
            if self.opens {
                let mut reader = Reader::new(key.clone(), &prefix, AD, SEGMENT, &*sealed).unwrap();
                reader.read_exact(plaintext).unwrap();
                assert_eq!(reader.read(&mut [0]).unwrap(), 0);
            } else {
                let mut writer = Writer::new(key.clone(), &prefix, AD, SEGMENT, sealed).unwrap();
                writer.write_all(plaintext).unwrap();
                writer.finish().unwrap();
            }
        }
    }

    fn race(self) -> Race {
        let way = if self.opens { "open" } else { "seal" };
        let threads = if self.threads == 1 { "" } else { ", two threads" };
        let mut race = Race::new(format!("{way} {} MiB{threads}", self.len >> 20), self.len);
        let sealing = Self { opens: false, ..self };
        race.add(SEGMENTS, self.segments());
        if self.opens {
            race.prepare_last(sealing.segments());
        }
        if self.threads == 1 {
            race.add(STREAM, self.through_io());
            if self.opens {
                race.prepare_last(sealing.through_io());
            }
        }
        race.add(MEMCPY, move |arena| {
            self.share(arena, |_, from, to| to[..from.len()].copy_from_slice(from))
        });
        for cipher in [vec![Cipher::rocca_s(SINGLE)], rivals::aeads_for_two_buffers()].concat() {
            race.add(cipher.name, self.one_by_one(cipher));
            if self.opens {
                race.prepare_last(sealing.one_by_one(cipher));
            }
        }
        // Otherwise an entrant would find the caches as its neighbour in the race had left them.
        if self.len <= 4 << 20 {
            race.warm_up_all(Duration::from_millis(2));
        } else {
            race.take_turns_in_one_round_of(4);
        }
        race
    }
}

pub fn suite() -> Suite {
    let mut races = Vec::new();
    for (len, threads) in [(4 << 20, 1), (4 << 20, 2), (256 << 20, 1), (256 << 20, 2)] {
        races.extend([false, true].map(|opens| Job { len, threads, opens }.race()));
    }
    let single = ("single calls", &[SINGLE][..]);
    let target = |ours, against| Target { ours, against };
    Suite {
        name: "Jobs: from memory to memory",
        races,
        targets: vec![
            target(SEGMENTS, rivals::KEYS_256),
            target(SEGMENTS, rivals::GCM),
            target(SEGMENTS, (MEMCPY, &[MEMCPY])),
            target(SEGMENTS, single),
            target(STREAM, single),
        ],
    }
}
