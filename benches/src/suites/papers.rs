//! The designers' own speed tables, measured again. Their figures enter as clock cycles.

use super::hashes::enter;
use crate::bounds::CYCLE_PER_BYTE;
use crate::{Race, Suite, Target};
use areion::{FixedHash, Permutation};
use rocca::hazmat::raw_encrypt;
use rocca::{AeadInOut, KeyInit, Rocca2021};
use sphincs_haraka::{Signer, Verifier, sphincs256};

pub const PAPER: &str = "the paper's cycles";

perm_hash::merkle_damgard_hash! {
    /// The Areion paper's "Haraka512-MD (x1.2)", which no crate offers.
    pub struct Haraka512R6Md = haraka::__internal::pi512_r6(), length_bytes = 8, lazy = false;
}

/// `paper` is in cycles per byte, and `ours` adds the entrant of that name.
pub fn beside_paper(label: &str, bytes: usize, paper: f64, ours: impl FnOnce(&mut Race)) -> Race {
    let mut race = Race::new(label, bytes);
    ours(&mut race);
    race.add_cycles(PAPER, paper * bytes as f64);
    race.add_cycles(CYCLE_PER_BYTE, bytes as f64);
    race
}

fn table(name: &'static str, races: impl IntoIterator<Item = Race>) -> Suite {
    let targets = vec![Target { ours: "ours", against: ("the paper", &[PAPER]) }];
    Suite { name, races: races.into_iter().collect(), targets }
}

/// One state, each call waiting for the last; or a batch.
fn permutation<P: Permutation<N>, const N: usize>(
    name: &str,
    many: bool,
    paper: [f64; 2],
) -> [Race; 2] {
    let race = |label: &str, paper, one: fn(&mut [u8; N]), all: fn(&mut [[u8; N]])| {
        beside_paper(label, N, paper, |race| match many {
            true => {
                race.add_batch("ours", 256.0, move |arena| all(&mut arena.as_chunks_mut().0[..256]))
            }
            false => race.add("ours", move |arena| one(arena.first_chunk_mut().unwrap())),
        })
    };
    [
        race(name, paper[0], P::permute, P::permute_many),
        race(&format!("{name}, inverse"), paper[1], P::invert, P::invert_many),
    ]
}

fn permutations(name: &'static str, many: bool, paper: [[f64; 2]; 8]) -> Suite {
    let races = [
        permutation::<areion::Areion256, 32>("Areion256", many, paper[0]),
        permutation::<simpira::Simpira256, 32>("Simpira256", many, paper[1]),
        permutation::<haraka::Pi256, 32>("Pi256", many, paper[2]),
        permutation::<areion::Areion512, 64>("Areion512", many, paper[3]),
        permutation::<simpira::Simpira512, 64>("Simpira512", many, paper[4]),
        permutation::<haraka::Pi512, 64>("Pi512", many, paper[5]),
        permutation::<haraka::Pi256R6, 32>("Pi256R6", many, paper[6]),
        permutation::<haraka::Pi512R6, 64>("Pi512R6", many, paper[7]),
    ];
    table(name, races.into_iter().flatten())
}

fn fixed<H: FixedHash<N>, const N: usize>(label: &str, count: usize, paper: f64) -> Race {
    beside_paper(label, N, paper, |race| match count {
        1 => race.add("ours", |arena| H::hash(arena.first_chunk().unwrap())),
        _ => race.add_batch("ours", count as f64, move |arena| {
            let (inputs, outputs) = arena.split_at_mut(count * N);
            H::hash_many(inputs.as_chunks().0, &mut outputs.as_chunks_mut().0[..count]).unwrap();
        }),
    })
}

fn variable<H: areion::Digest>(name: &str, paper: [f64; 2]) -> [Race; 2] {
    [(64, paper[0]), (4096, paper[1])].map(|(size, paper)| {
        beside_paper(&format!("{name}, {size} B"), size, paper, |race| enter::<H>(race, "ours"))
    })
}

/// The paper gives Gbit/s, so this table has no cycles of the paper's.
fn rocca() -> Suite {
    let race = |size| {
        let (mut race, cipher) = (Race::of_size(size), Rocca2021::new(&Default::default()));
        let (raw, nonce) = (cipher.clone(), Default::default());
        race.add("AEAD", move |arena| {
            cipher.encrypt_inout_detached(&nonce, calls::sealer::AD, (&mut arena[..size]).into())
        });
        race.add("encryption only", move |arena| {
            raw_encrypt(&raw, &nonce, (&mut arena[..size]).into())
        });
        race
    };
    Suite {
        name: "Rocca paper, Table 7",
        races: [16384, 8192, 1024, 256, 64].map(race).into(),
        targets: vec![],
    }
}

/// The calls of Haraka-256 and Haraka-512 and the bytes of ChaCha12 in a job, in long batches that stay in the cache.
fn parts_of_sphincs256(arena: &mut [u8], [f, h, stream]: [usize; 3]) {
    use chacha20::cipher::{KeyIvInit, StreamCipher};
    const BATCH: usize = 288;
    let batches = |count: usize| (0..count).step_by(BATCH).map(move |at| BATCH.min(count - at));
    let (inputs, outputs) = arena.split_at_mut(64 * BATCH);
    let outputs = outputs.as_chunks_mut().0;
    for len in batches(f) {
        haraka::Haraka256::hash_many(&inputs.as_chunks().0[..len], &mut outputs[..len]).unwrap();
    }
    for len in batches(h) {
        haraka::Haraka512::hash_many(&inputs.as_chunks().0[..len], &mut outputs[..len]).unwrap();
    }
    let mut chacha = chacha20::ChaCha12::new(&[7; 32].into(), &[0; 12].into());
    batches(stream / 32).for_each(|len| chacha.write_keystream(&mut inputs[..32 * len]));
}

fn haraka_table_6() -> Suite {
    const PARTS: &str = "its hashes and its stream alone";
    let generate = || sphincs256::SigningKey::try_from(&[7; 1088][..]).unwrap();
    let (key, signer, signature) = (generate(), generate(), generate().sign(b"message"));
    let mut races = [
        beside_paper("key generation", 1, 1_426_138.0, |race| {
            race.add("ours", move |_| generate())
        }),
        beside_paper("signing", 1, 23_312_354.0, |race| {
            race.add("ours", move |_| signer.sign(b"message"))
        }),
        beside_paper("verifying", 1, 452_066.0, |race| {
            race.add("ours", move |_| key.as_ref().verify(b"message", &signature).unwrap())
        }),
    ];
    let parts = [[32_160, 2143, 68_608], [451_456, 91_251, 2_920_448], [6100, 1235, 0]];
    for (race, parts) in races.iter_mut().zip(parts) {
        race.add(PARTS, move |arena| parts_of_sphincs256(arena, parts));
    }
    let mut suite =
        table("Haraka paper, Table 6 (Skylake), SPHINCS-256; a byte stands for a call", races);
    suite.targets.push(Target { ours: "ours", against: ("its parts", &[PARTS]) });
    suite
}

pub fn all() -> Vec<Suite> {
    use haraka::{Haraka256, Haraka512};
    let haraka = [(1, 0.72, 0.97), (4, 0.63, 0.72), (8, 0.66, 0.92)].map(|(p, short, long)| {
        [
            fixed::<Haraka256, 32>(&format!("Haraka256, P = {p}"), p, short),
            fixed::<Haraka512, 64>(&format!("Haraka512, P = {p}"), p, long),
        ]
    });
    let simpira = [(1, 1.09, 2.12), (4, 0.94, 0.94), (8, 0.94, 0.94)].map(|(p, short, long)| {
        [
            fixed::<simpira::Simpira256Dm, 32>(&format!("Simpira256Dm, P = {p}"), p, short),
            fixed::<simpira::Simpira512Dm, 64>(&format!("Simpira512Dm, P = {p}"), p, long),
        ]
    });
    let fixed_input = [
        fixed::<areion::Areion256Dm, 32>("Areion256Dm", 1, 2.01),
        fixed::<simpira::Simpira256Dm, 32>("Simpira256Dm", 1, 2.84),
        fixed::<Haraka256, 32>("Haraka256", 1, 1.64),
        fixed::<areion::Areion512Dm, 64>("Areion512Dm", 1, 1.05),
        fixed::<simpira::Simpira512Dm, 64>("Simpira512Dm", 1, 1.41),
        fixed::<Haraka512, 64>("Haraka512", 1, 1.12),
        fixed::<haraka::Haraka256R6, 32>("Haraka256R6", 1, 1.97),
        fixed::<haraka::Haraka512R6, 64>("Haraka512R6", 1, 1.35),
    ];
    let variable_input = [
        variable::<areion::Areion512Md>("Areion512Md", [1.99, 2.66]),
        variable::<simpira::Simpira512Md>("Simpira512Md", [2.03, 3.40]),
        variable::<haraka::Haraka512Md>("Haraka512Md", [2.12, 2.72]),
        variable::<Haraka512R6Md>("Haraka512Md with 6 rounds", [2.55, 3.26]),
        variable::<aes_hashes::Hirose>("Hirose", [12.29, 12.27]),
    ];
    vec![
        permutations(
            "Areion paper, Table 8 (Ice Lake)",
            false,
            [
                [1.92, 2.84],
                [2.94, 2.94],
                [1.58, 4.08],
                [1.09, 2.52],
                [1.47, 1.47],
                [1.06, 2.58],
                [1.90, 5.28],
                [1.27, 3.10],
            ],
        ),
        permutations(
            "Areion paper, Table 9 (Ice Lake)",
            true,
            [
                [0.55, 0.66],
                [0.69, 0.69],
                [0.53, 1.75],
                [0.64, 1.24],
                [0.63, 0.62],
                [0.67, 2.06],
                [0.64, 2.10],
                [0.81, 2.48],
            ],
        ),
        table("Areion paper, Table 10 (Ice Lake)", fixed_input),
        table("Areion paper, Table 11 (Ice Lake)", variable_input.into_iter().flatten()),
        rocca(),
        table("Haraka paper, Table 5 (Skylake)", haraka.into_iter().chain(simpira).flatten()),
        haraka_table_6(),
    ]
}
