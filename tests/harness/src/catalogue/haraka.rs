use super::{INPUT_32, INPUT_64, MESSAGE, output};
use crate::contracts::{assert_batch, digest_many, fixed_hash, permutation};
use crate::{Algorithm, Case, Len, Shape, backends};
use aes_round::__internal::WithBackend;
use digest::common::hazmat::SerializableState;
use digest::{ExtendableOutputReset, Update, XofReader};
use haraka::{
    Haraka256, Haraka256R6, Haraka512, Haraka512Md, Haraka512R6, HarakaS, Pi256, Pi256R6, Pi512,
    Pi512R6, Seeded,
};
use reference::haraka::Haraka;
use reference::modes::merkle_damgard;

/// The crate `haraka`.
pub fn haraka() -> Vec<Algorithm> {
    let (seed, message) = (("seed", Len::Any), MESSAGE[0]);
    // The length of the expected output is an input too.
    let output_len = ("output", Len::Any);
    let md = |c: &mut Case| output(c, |m| merkle_damgard(|x| Haraka::standard(5).pi(x), 8, m));
    vec![
        Algorithm::new("haraka/perm256", INPUT_32, pi::<5>, permutation::<Pi256, 32>),
        Algorithm::new("haraka/perm512", INPUT_64, pi::<5>, permutation::<Pi512, 64>),
        Algorithm::new("haraka/perm256_r6", INPUT_32, pi::<6>, permutation::<Pi256R6, 32>),
        Algorithm::new("haraka/perm512_r6", INPUT_64, pi::<6>, permutation::<Pi512R6, 64>),
        Algorithm::new("haraka/haraka256", INPUT_32, hash::<5>, fixed_hash::<Haraka256, 32>),
        Algorithm::new("haraka/haraka512", INPUT_64, hash::<5>, fixed_hash::<Haraka512, 64>),
        Algorithm::new("haraka/haraka256_r6", INPUT_32, hash::<6>, fixed_hash::<Haraka256R6, 32>),
        Algorithm::new("haraka/haraka512_r6", INPUT_64, hash::<6>, fixed_hash::<Haraka512R6, 64>),
        Algorithm::new("haraka/haraka256_seeded", &[seed, INPUT_32[0]], hash::<5>, seeded_hash),
        Algorithm::new("haraka/haraka512_seeded", &[seed, INPUT_64[0]], hash::<5>, seeded_hash),
        Algorithm::new("haraka/haraka512_md", MESSAGE, md, digest_many::<Haraka512Md>)
            .with_extra(&[]),
        Algorithm::new("haraka/haraka_s", &[message, output_len], sponge, xof),
        Algorithm::new(
            "haraka/haraka_s_seeded",
            &[("seed", Len::Fixed(24)), message, output_len],
            sponge,
            xof,
        ),
    ]
}

fn model<const T: usize>(case: &Case) -> Haraka {
    case.get("seed").map_or_else(|| Haraka::standard(T), Haraka::seeded)
}

fn pi<const T: usize>(case: &mut Case) {
    case.set("output", model::<T>(case).pi(&case["input"]));
}

fn hash<const T: usize>(case: &mut Case) {
    case.set("output", model::<T>(case).hash(&case["input"]));
}

fn sponge(case: &mut Case) {
    case.set("output", model::<5>(case).sponge(&case["input"], case["output"].len()));
}

fn seeded_hash(cases: &[Case], shape: &Shape) {
    let Some(first) = cases.first() else { return };
    // A batch has one seed, so it takes every input under the first.
    let (model, mut batch) = (model::<5>(first), cases.to_vec());
    batch.iter_mut().for_each(|case| output(case, |x| model.hash(x)));
    let inputs: Vec<_> = cases.iter().flat_map(|case| &case["input"]).copied().collect();

    for backend in backends() {
        let seeded = |case: &Case| Seeded::new(&case["seed"]).with_backend(backend);
        let short = first["input"].len() == 32;
        for case in cases {
            let hash = if short {
                seeded(case).haraka256(&case.array("input"))
            } else {
                seeded(case).haraka512(&case.array("input"))
            };
            assert_eq!(hash, case["output"], "{backend:?} {case:?}");
        }
        let many = |outputs: &mut _| match short {
            true => seeded(first).haraka256_many(inputs.as_chunks().0, outputs),
            false => seeded(first).haraka512_many(inputs.as_chunks().0, outputs),
        };
        assert_batch(&batch, shape, many, backend);
    }
}

/// Whole; then after a reset, with input and output in pieces and the state serialized between.
fn xof(cases: &[Case], shape: &Shape) {
    for backend in backends() {
        for case in cases {
            let hasher =
                case.get("seed").map_or_else(HarakaS::default, |seed| Seeded::new(seed).xof());
            let mut hasher = hasher.with_backend(backend).chain(&case["input"]);
            let mut output = shape.blank(case["output"].len());
            hasher.finalize_xof_reset_into(&mut output);
            assert_eq!(*output, case["output"], "{backend:?} {case:?}");

            for piece in shape.pieces(&case["input"]) {
                hasher = HarakaS::deserialize(&hasher.chain(piece).serialize())
                    .unwrap()
                    .with_backend(backend);
            }
            let mut reader = hasher.finalize_xof_reset();
            for expected in shape.pieces(&case["output"]) {
                let mut piece = shape.blank(expected.len());
                reader.read(&mut piece);
                assert_eq!(*piece, *expected, "pieces on {backend:?} {case:?}");
            }
        }
    }
}
